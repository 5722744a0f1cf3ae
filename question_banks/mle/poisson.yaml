title: Deriving the Poisson MLE
tags: [mle, derivation]
params:
  data: sample("poisson", integer(5, 8), 4)
symbols:
  lambda: [0, inf]
  x: [0, inf]
  n: [2, 50]
  S: [1, 100]
steps:
  f: density("poisson", x, lambda)
  ll: log_likelihood(f, n=n, S=x)
  score: diff(ll, lambda)
  estimator: root(score, lambda)
  estimate: at(estimator, n=len(data), S=sum(data))
labels: {ll: \ell(\lambda), score: \ell'(\lambda), estimator: \hat\lambda, estimate: \hat\lambda}
where: sum(data) > 0
prompt: |
  The numbers of faults $x_1, \dots, x_n$ on $n$ days are independent, with $P(x) = \lambda^x e^{-\lambda}/x!$ for
  $x = 0, 1, 2, \dots$. Write $S = \sum_i x_i$, and assume that $S > 0$.
parts:
  ll:
    kind: formula
    ask: Give the log-likelihood $\ell(\lambda)$, without the terms in $x_i!$.
    answer: ll
    up_to_constant_in: lambda
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat\lambda$., answer: estimator}
  estimate: {kind: number, ask: 'What is $\hat\lambda$ for the counts << data >>?', answer: estimate, sigfigs: 3}
solution: |
  The terms $-\ln x_i!$ do not depend on $\lambda$, so they can be dropped. The derivative falls as $\lambda$ grows, so its zero
  is the maximum.
examples:
  - with: {data: "[2, 0, 3, 4]"}
    expect: {ll: S*ln(lambda) - n*lambda, estimator: S/n, estimate: 2.25}
