title: Fitting a Laplace distribution
tags: [mle]
params:
  data: distinct_integers(choice(5, 7), 1, 30)
where: mean(data) != median(data)
steps:
  mu: mle("laplace", data, "location")
  b: mle("laplace", data, "scale")
labels: {mu: \hat\mu, b: \hat b}
prompt: The values << data >> are independent, with density $f(x) = \frac{1}{2b}e^{-|x - \mu|/b}$. Both $\mu$ and $b$ are unknown.
parts:
  location: {kind: number, ask: What is the maximum-likelihood estimate of $\mu$?, answer: mu, options: 4}
  scale: {kind: number, ask: What is the maximum-likelihood estimate of $b$?, answer: b, sigfigs: 3}
solution: |
  The log-likelihood is $-n\ln(2b) - \frac{1}{b}\sum_i|x_i - \mu|$. For any $b$ it is highest where the sum is least, at the
  median. The absolute deviations are then << abs(data - mu) >>, and the derivative in $b$ is zero at their mean.
examples:
  - with: {data: "[1, 9, 2, 4, 7]"}
    expect: {location: 4, scale: 2.6}
