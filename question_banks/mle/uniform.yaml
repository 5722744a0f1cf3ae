title: An MLE that calculus does not find
tags: [mle]
params:
  data: sample("uniform", integer(4, 6), integer(6, 20))
where: len(distinct(data)) == len(data)
steps:
  theta: mle("uniform", data)
labels: {theta: \hat\theta}
prompt: Waiting times are independent and uniform on $[0, \theta]$. You observe << data >>. What is the maximum-likelihood estimate of $\theta$?
parts:
  estimate: {kind: number, answer: theta, decimals: 1, options: 4}
solution: |
  The likelihood is zero if $\theta$ is below any observation. From there on it is $\theta^{-<< len(data) >>}$, which falls. So the
  maximum is at the edge, where the derivative is not zero.

  << plot_likelihood("uniform", data, 0, 2 * ceil(theta)) >>
examples:
  - with: {data: "[0.4, 2.7, 1.1]"}
    expect: {estimate: 2.7}
