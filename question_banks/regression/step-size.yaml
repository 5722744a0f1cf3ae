title: The learning rate on a parabola
tags: [regression, descent, figure]
params:
  a: choice(1, 2, 4, 5)
  c: choice(-3, -2, -1, 1, 2, 3)
  w0: c + choice(-4, -3, -2, 2, 3, 4)
  eta: choice(0.05, 0.1, 0.2, 0.3)
where: 2 * a * eta not in [1, 2]
steps:
  w1: w0 - eta * 2 * a * (w0 - c)
  w2: w1 - eta * 2 * a * (w1 - c)
  limit: 1 / a
labels: {limit: \eta^*}
prompt: |
  Gradient descent minimizes $J(w) = << a if a > 1 else "" >>(w << "-" if c >= 0 else "+" >> << abs(c) >>)^2$ with learning rate $\eta = << eta >>$, from the marked
  point $w_0 = << w0 >>$.

  << plot_function(a ~ " * (w - (" ~ c ~ "))^2", c - 5, c + 5, marks=[w0], y_label="J") >>
parts:
  first: {kind: number, ask: 'What is $w_1$, after one step?', answer: w1, decimals: 2}
  second: {kind: number, ask: 'What is $w_2$, after two steps?', answer: w2, decimals: 2}
  limit: {kind: number, ask: The iterates converge if and only if $0 < \eta < \eta^*$. What is $\eta^*$?, answer: limit, decimals: 2}
mistakes:
  two_dropped: {set: {w1: w0 - eta * a * (w0 - c), limit: 2 / a}, say: The derivative of a square brings a factor 2.}
  ascended: {set: {w1: w0 + eta * 2 * a * (w0 - c)}, say: Descent steps against the gradient.}
  one_step: {set: {limit: 1 / (2 * a)}, say: 'That learning rate reaches the minimum in one step. Larger ones overshoot, but still converge.'}
solution: |
  For $J = a(w - c)^2$, each step multiplies $w - c$ by $1 - 2a\eta$. That shrinks it exactly when $0 < \eta < 1/a$.
examples:
  - with: {a: 2, c: 3, w0: 5, eta: 0.2}
    expect: {first: 3.4, second: 3.08, limit: 0.5}
