title: Maximum likelihood for a Bernoulli parameter
tags: [mle, bernoulli]
params:
  N: integer(7, 14)
  data: integers(N, 0, 1)
where: 0 < sum(data) < N and 2*sum(data) != N
steps:
  phi_hat: mle("bernoulli", data)
prompt: |
  The << N >> values << data >> were drawn independently from a Bernoulli distribution with $P(x = 1) = \phi$.
  Find the maximum likelihood estimate of $\phi$.
parts:
  estimate:
    kind: number
    answer: phi_hat
