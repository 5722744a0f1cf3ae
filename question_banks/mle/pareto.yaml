title: Deriving the MLE of a Pareto shape
tags: [mle, derivation]
params:
  c: integer(2, 6)
  data: integers(5, c + 1, 4*c)
symbols:
  theta: [0, inf]
  x: [c, inf]
  n: [2, 50]
  S: [100, 200]
steps:
  f: density(theta * c^theta / x^(theta + 1), x, theta)
  ll: log_likelihood(f, n=n, S=ln(x))
  score: diff(ll, theta)
  estimator: root(score, theta)
  estimate: at(estimator, n=len(data), S=sum(ln(data)))
labels: {ll: \ell(\theta), score: \ell'(\theta), estimator: \hat\theta, estimate: \hat\theta}
prompt: |
  File sizes $x_1, \dots, x_n$ are independent, with density $f(x) = \dfrac{\theta \cdot << c >>^\theta}{x^{\theta + 1}}$ for
  $x > << c >>$, where $\theta > 0$. Write $S = \sum_i \ln x_i$.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(\theta)$., answer: ll, up_to_constant_in: theta}
  score: {kind: formula, ask: Give its derivative with respect to $\theta$., answer: score}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat\theta$., answer: estimator}
  estimate: {kind: number, ask: 'What is $\hat\theta$ for the sizes << data >>?', answer: estimate}
solution: |
  One observation gives $\ln\theta + \theta\ln << c >> - (\theta + 1)\ln x$. Add these up, and set the derivative to zero. It
  falls as $\theta$ grows, so that point is the maximum.
examples:
  - with: {c: 2, data: "[10, 4, 6]"}
    expect:
      ll: n*ln(theta) + n*theta*ln(2) - theta*S
      score: n/theta + n*ln(2) - S
      estimator: n/(S - n*ln(2))
      estimate: 0.882042
