title: Fitting a Gaussian
tags: [mle]
params:
  data: sample("gaussian", integer(4, 6), integer(8, 20), 12, decimals=0)
where: [sum(data) % len(data) == 0, len(distinct(data)) > 2, min(data) > 0]
steps:
  mu: mle("gaussian", data, "mean")
  variance: mle("gaussian", data, "variance")
labels: {mu: \hat\mu, variance: \hat\sigma^2}
prompt: The values << data >> are independent draws from a Gaussian whose mean and variance are both unknown.
parts:
  mean: {kind: number, ask: What is the maximum-likelihood estimate of the mean?, answer: mu}
  variance: {kind: number, ask: What is the maximum-likelihood estimate of the variance?, answer: variance, sigfigs: 3}
mistakes:
  variance.n_minus_1: {credit: 0.5}
solution: |
  The estimates are the sample mean and the mean squared deviation from it. The deviations are << data - mu >>. Maximum
  likelihood divides by $n$; dividing by $n - 1$ gives the unbiased estimate, which is a different one.
examples:
  - with: {data: "[2, 4, 4, 4, 5, 5, 7, 9]"}
    expect: {mean: 5, variance: 4}
