title: The covariance of a multivariate Gaussian
tags: [mle, derivation]
symbols: {P: 'matrix(d, d, "positive_definite")', S: 'matrix(d, d, "positive_definite")', n: [2, 50]}
steps:
  ll: n / 2 * ln(det(P)) - trace(S @ P) / 2
  G: diff(ll, P)
  P_hat: root(G, P, n * inverse(S))
labels: {ll: \ell(P), G: \nabla \ell}
prompt: |
  The vectors $x_1, \dots, x_n$ are independent draws from a Gaussian with mean zero and an unknown precision matrix $P = \Sigma^{-1}$, so
  $p(x) \propto \sqrt{\det P}\, \exp\left(-\frac{1}{2} x^\top P x\right)$. Write $S = \sum_i x_i x_i^\top$, and assume that $S$ is invertible. You may type `det` and `tr`.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(P)$., answer: ll, up_to_constant_in: P}
  gradient: {kind: formula, ask: 'Give its gradient with respect to $P$, treating all the entries of $P$ as free.', answer: G}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat P$., answer: P_hat}
mistakes:
  n_dropped: {set: {ll: ln(det(P)) / 2 - trace(S @ P) / 2}, say: Each observation brings its own normalizing constant.}
  covariance_given: {set: {P_hat: S / n}, say: That estimates $\Sigma$. The precision is its inverse.}
solution: Since $x^\top P x = \operatorname{tr}(x x^\top P)$, the data enter only through $S$. The gradient of $\ln \det P$ is $P^{-1}$, and that of $\operatorname{tr}(SP)$ is $S$.
