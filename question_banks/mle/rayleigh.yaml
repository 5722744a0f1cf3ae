title: The MLE for wind speeds
tags: [mle, word-problem]
params:
  data: integers(integer(4, 6), 1, 12)
steps:
  theta: mle("rayleigh", data)
labels: {theta: \hat\theta}
prompt: |
  Wind speeds at a site are independent, with the Rayleigh density $f(x) = \frac{x}{\theta}\exp\left(-\frac{x^2}{2\theta}\right)$ for
  $x > 0$, where $\theta > 0$. You measure << data >>. What is the maximum-likelihood estimate of $\theta$?
parts:
  estimate: {kind: choice, answer: theta, sigfigs: 3}
mistakes:
  theta.sd_for_variance: {say: 'That is $\sqrt{\hat\theta}$; the density has $\theta$ itself, not its square.'}
  mean_speed:
    set:
      theta: mean(data)
    say: The estimate is not the sample mean for every family; derive it from the log-likelihood.
  square_of_sum:
    set:
      theta: sum(data)^2 / (2 * len(data))
    say: A sum of squares is not the square of the sum.
  two_misplaced:
    set:
      theta: 2 * sum(data^2) / len(data)
    say: The 2 ends up in the denominator.
solution: |
  Up to a constant, the log-likelihood is $-n\ln\theta - \frac{1}{2\theta}\sum_i x_i^2$. Its derivative,
  $-\frac{n}{\theta} + \frac{1}{2\theta^2}\sum_i x_i^2$, falls through zero at the estimate.
examples:
  - with: {data: "[1, 2, 3, 4]"}
    expect: {estimate: 3.75}
