title: A learning rate that overshoots and still converges
tags: [regression, example, descent]
params: {a: 'integer(2, 12)', c: 'integer(1, 9)'}
steps: {eta: 'round(3 / (4 * a), 3)'}
labels: {eta: off}
prompt: Gradient descent minimizes $J(w) = << a >>(w - << c >>)^2$, starting from $w = 0$.
parts:
  rate:
    kind: number
    ask: Give a learning rate with which every step jumps to the other side of the minimum, and the iterates still converge to it.
    answer: eta
    accept: -1 < 1 - 2 * a * response < 0
solution: Each step multiplies $w - << c >>$ by $1 - << 2 * a >>\eta$. That factor must be between $-1$ and 0, so $<< fraction(1 / (2 * a)) >> < \eta < << fraction(1 / a) >>$.
