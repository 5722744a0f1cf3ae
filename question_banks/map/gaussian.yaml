title: Shrinking a mean towards its prior
tags: [map, regularization]
params:
  centre: 5 * integer(2, 6)
  data: centre + choice(-5, 5) + integers(integer(3, 5), -3, 3)
  noise: choice(4, 9, 16)
  spread: choice(1, 2, 4)
where: noise != spread
steps:
  mu: map_estimate("gaussian", data, gaussian_prior(centre, spread), variance=noise)
labels: {mu: \hat\mu}
prompt: |
  Readings are independent and Gaussian, with unknown mean $\mu$ and known variance $\sigma^2 = << noise >>$. The prior on $\mu$ is
  Gaussian, with mean $\mu_0 = << centre >>$ and variance $\tau^2 = << spread >>$. The readings are << data >>. What is the MAP estimate of $\mu$?
parts:
  estimate: {kind: number, answer: mu, decimals: 2}
solution: |
  The estimate minimizes $\sum_i \frac{(x_i - \mu)^2}{2\sigma^2} + \frac{(\mu - \mu_0)^2}{2\tau^2}$, a squared error with a penalty
  that pulls $\mu$ towards $\mu_0$. Set the derivative to zero.
examples:
  - with: {centre: 10, data: "[13, 15, 17, 15]", noise: 4, spread: 1}
    expect: {estimate: 12.5}
