title: Why the lasso sets weights to zero
tags: [regression, derivation, regularization]
params: {c: 'choice(1, 2)'}
symbols: {z: [-6, 6], lambda: [0.5, 3]}
steps:
  t: c * lambda / 2
  positive: z - t
  w_hat: positive if z > t else (z + t if z < -t else 0)
labels: {positive: 'w_+'}
prompt: For a number $z$ and $\lambda > 0$, let $J(w) = << "\frac{1}{2}" if c == 2 else "" >>(w - z)^2 + \lambda \lvert w \rvert$, where $w$ is a single weight.
parts:
  positive: {kind: formula, ask: 'Suppose that the minimizer is positive. Give it, by setting the derivative to zero.', answer: positive}
  minimizer: {kind: formula, ask: Give the minimizer of $J$ for every $z$., answer: w_hat, points: 2}
mistakes:
  other_factor: {set: {t: lambda / c}, say: Check the factor 2 from the square.}
  hard_threshold: {set: {w_hat: z if abs(z) > t else 0}, say: A weight that is not zero is also shrunk towards zero.}
  one_side: {set: {w_hat: 'max(positive, 0)'}, say: For a very negative $z$ the minimizer is negative.}
solution: The slope of $\lvert w \rvert$ is 1 for $w > 0$ and $-1$ for $w < 0$. If neither case gives a $w$ of its own sign, the minimum is at the corner $w = 0$.
