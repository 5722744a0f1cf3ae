title: The MAP estimate of a multivariate mean
tags: [map, derivation]
symbols: {Sigma: 'matrix(d, d, "positive_definite")', C: 'matrix(d, d, "positive_definite")', mu: vector(d), s: vector(d), m: vector(d), n: [2, 50]}
steps:
  g: inverse(Sigma) @ (s - n * mu) - inverse(C) @ (mu - m)
  mu_hat: root(g, mu, inverse(n * inverse(Sigma) + inverse(C)) @ (inverse(Sigma) @ s + inverse(C) @ m))
labels: {g: '\nabla \ln p(\mu \mid x)'}
prompt: |
  The vectors $x_1, \dots, x_n$ are independent draws from a Gaussian with unknown mean $\mu$ and known covariance matrix $\Sigma$. The prior
  on $\mu$ is Gaussian with mean $m$ and covariance matrix $C$. Write $s = \sum_i x_i$.
parts:
  gradient: {kind: formula, ask: Give the gradient of the log-posterior with respect to $\mu$., answer: g}
  estimator: {kind: formula, ask: Give the MAP estimate $\hat\mu$., answer: mu_hat, points: 2}
mistakes:
  prior_ignored: {set: {g: inverse(Sigma) @ (s - n * mu), mu_hat: s / n}, say: The log-posterior adds the log-prior to the log-likelihood.}
  not_inverted: {set: {g: Sigma @ (s - n * mu) - C @ (mu - m), mu_hat: inverse(n * Sigma + C) @ (Sigma @ s + C @ m)}, say: A Gaussian's exponent holds the inverse of its covariance matrix.}
solution: Each Gaussian factor pulls $\mu$ towards its centre through its inverse covariance. The estimate weights the sample mean and the prior mean by their precisions.
