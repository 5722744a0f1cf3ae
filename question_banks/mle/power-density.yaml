title: The MLE for a density on the unit interval
tags: [mle, derivation]
params:
  k: integer(1, 5)
  data: integers(4, 2, 9) / 10
symbols:
  theta: [0, inf]
  x: [0, 1]
  n: [2, 50]
  S: [-60, -1]
steps:
  f: density(k * theta * x^(k * theta - 1), x, theta)
  ll: log_likelihood(f, n=n, S=ln(x))
  score: diff(ll, theta)
  estimator: root(score, theta)
  estimate: at(estimator, n=len(data), S=sum(ln(data)))
  weight: k * theta
labels: {ll: \ell(\theta), score: \ell'(\theta), estimator: \hat\theta, estimate: \hat\theta}
prompt: |
  Scores $x_1, \dots, x_n$ are independent, with density $f(x) = << weight >>\, x^{<< weight >> - 1}$ for $0 < x < 1$, where
  $\theta > 0$. Write $S = \sum_i \ln x_i$.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(\theta)$., answer: ll, up_to_constant_in: theta}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat\theta$., answer: estimator}
  estimate: {kind: number, ask: 'What is $\hat\theta$ for the scores << data >>?', answer: estimate}
solution: Every $\ln x_i$ is negative, so $S < 0$ and the estimator is positive. The derivative falls, so its zero is the maximum.
examples:
  - with: {k: 1, data: "[0.5, 0.5, 0.5, 0.5]"}
    expect: {ll: n*ln(theta) + (theta - 1)*S, estimator: -n/S, estimate: 1.442695}
