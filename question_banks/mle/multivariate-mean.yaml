title: The mean of a multivariate Gaussian
tags: [mle, derivation]
symbols: {Sigma: 'matrix(d, d, "positive_definite")', mu: vector(d), s: vector(d), n: [2, 50]}
steps:
  ll: transpose(s) @ inverse(Sigma) @ mu - n / 2 * transpose(mu) @ inverse(Sigma) @ mu
  g: diff(ll, mu)
  mu_hat: root(g, mu, s / n)
labels: {ll: \ell(\mu), g: \nabla \ell}
prompt: |
  The vectors $x_1, \dots, x_n$ are independent draws from a Gaussian with unknown mean $\mu$ and known covariance matrix $\Sigma$, so
  $p(x) \propto \exp\left(-\frac{1}{2}(x - \mu)^\top \Sigma^{-1} (x - \mu)\right)$. Write $s = \sum_i x_i$.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(\mu)$., answer: ll, up_to_constant_in: mu}
  gradient: {kind: formula, ask: Give its gradient with respect to $\mu$., answer: g}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat\mu$., answer: mu_hat}
mistakes:
  n_dropped: {set: {ll: transpose(s) @ inverse(Sigma) @ mu - transpose(mu) @ inverse(Sigma) @ mu / 2}, say: The term without $x_i$ appears once for each observation.}
solution: Expand each quadratic form, and drop $x_i^\top \Sigma^{-1} x_i$, which is free of $\mu$. The covariance cancels, so the estimator is the sample mean whatever $\Sigma$ is.
