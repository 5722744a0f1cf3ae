title: A MAP estimate of a Poisson rate
tags: [map]
params:
  data: sample("poisson", integer(4, 7), integer(2, 6))
  alpha: integer(2, 12)
  beta: integer(1, 4)
where: [alpha != beta, sum(data) > 0]
steps:
  rate: map_estimate("poisson", data, gamma_prior(alpha, beta))
labels: {rate: \hat\lambda}
prompt: |
  A help desk's hourly numbers of calls are independent, with $P(x) = \lambda^x e^{-\lambda}/x!$. The prior is
  $p(\lambda) \propto \lambda^{\alpha - 1}e^{-\beta\lambda}$, with $\alpha = << alpha >>$ and $\beta = << beta >>$. You observe the counts
  << data >>. What is the MAP estimate of $\lambda$?
parts:
  estimate: {kind: number, answer: rate, sigfigs: 3}
solution: Up to a constant, the log-posterior is $\left(\sum_i x_i + \alpha - 1\right)\ln\lambda - (n + \beta)\lambda$. Set its derivative to zero.
examples:
  - with: {data: "[2, 0, 3, 4]", alpha: 4, beta: 2}
    expect: {estimate: 2}
