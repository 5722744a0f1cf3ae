title: Deriving the exponential MLE
tags: [mle, derivation]
params:
  data: sample("exponential", integer(4, 6), 0.4)
symbols:
  lambda: [0, inf]
  x: [0, inf]
  n: [2, 50]
  S: [1, 100]
steps:
  f: density("exponential", x, lambda)
  ll: log_likelihood(f, n=n, S=x)
  score: diff(ll, lambda)
  estimator: root(score, lambda)
  estimate: at(estimator, n=len(data), S=sum(data))
labels: {ll: \ell(\lambda), score: \ell'(\lambda), estimator: \hat\lambda, estimate: \hat\lambda}
prompt: |
  The times $x_1, \dots, x_n$ between requests to a server are independent, with density
  $f(x) = \lambda e^{-\lambda x}$ for $x \ge 0$, where $\lambda > 0$. Write $S = \sum_i x_i$.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(\lambda)$., answer: ll, up_to_constant_in: lambda}
  score: {kind: formula, ask: Give its derivative with respect to $\lambda$., answer: score}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat\lambda$., answer: estimator}
  estimate: {kind: number, ask: 'What is $\hat\lambda$ for the times << data >>?', answer: estimate, sigfigs: 3}
solution: |
  Add the logarithms of the $n$ densities, differentiate, and set the derivative to zero. It falls as $\lambda$ grows, so
  that point is the maximum.
examples:
  - with: {data: "[1.23, 3.32, 1.98, 2.12]"}
    expect: {ll: n*ln(lambda) - lambda*S, score: n/lambda - S, estimator: n/S, estimate: 0.462428}
