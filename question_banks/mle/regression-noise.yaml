title: The noise variance of a linear regression
tags: [mle, derivation, regression]
symbols: {X: 'matrix(n, d)', y: vector(n), w: vector(d), v: [0.1, 5]}
steps:
  ll: -n / 2 * ln(v) - norm(y - X @ w)^2 / (2 * v)
  slope: diff(ll, v)
  v_hat: root(slope, v, norm(y - X @ w)^2 / n)
labels: {ll: \ell(v), slope: \ell'(v)}
prompt: |
  The $n$ targets are $y = Xw + \varepsilon$, where the entries of $\varepsilon$ are independent Gaussians with mean 0 and unknown variance $v$.
  The $n \times d$ matrix $X$ and the weights $w$ are known. Type a vector's length as `norm(r)` or `||r||`.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(v)$., answer: ll, up_to_constant_in: v}
  slope: {kind: formula, ask: Give its derivative with respect to $v$., answer: slope}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat v$., answer: v_hat}
mistakes:
  root_dropped: {set: {ll: -n * ln(v) - norm(y - X @ w)^2 / (2 * v)}, say: The density divides by the square root of the variance.}
  unbiased: {set: {v_hat: norm(y - X @ w)^2 / (n - 1)}, say: The maximum-likelihood estimator divides by $n$.}
solution: Each residual has the density $\frac{1}{\sqrt{2\pi v}} e^{-r^2 / 2v}$. The estimator is the mean squared residual.
