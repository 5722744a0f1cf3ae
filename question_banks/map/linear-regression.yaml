title: Ridge regression as a MAP estimate
tags: [map, derivation, regression]
symbols: {X: 'matrix(n, d)', y: vector(n), w: vector(d), sigma: [0.5, 3], tau: [0.5, 3]}
steps:
  J: norm(y - X @ w)^2 / (2 * sigma^2) + norm(w)^2 / (2 * tau^2)
  g: diff(J, w)
  w_hat: root(g, w)
labels: {g: \nabla J}
prompt: |
  The $n$ targets are $y = Xw + \varepsilon$, where the entries of $\varepsilon$ are independent Gaussians with mean 0 and variance $\sigma^2$. Under the
  prior, the entries of $w$ are independent Gaussians with mean 0 and variance $\tau^2$. Type a vector's length as `norm(r)` or `||r||`.
parts:
  objective: {kind: formula, ask: Give the negative log-posterior $J(w)$., answer: J, up_to_constant_in: w}
  gradient: {kind: formula, ask: Give the gradient of $J$ with respect to $w$., answer: g}
  estimator: {kind: formula, ask: Give the MAP estimate $\hat w$., answer: w_hat}
mistakes:
  variances_swapped: {set: {J: norm(y - X @ w)^2 / (2 * tau^2) + norm(w)^2 / (2 * sigma^2)}, say: 'The residuals have the variance $\sigma^2$, and the weights $\tau^2$.'}
solution: This is ridge regression with $\lambda = \sigma^2 / \tau^2$, so noisier data or a tighter prior shrink the weights more.
