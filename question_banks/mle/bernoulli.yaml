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
  Find the maximum-likelihood estimate of $\phi$.
parts:
  estimate:
    kind: number
    answer: phi_hat
    range: [0, 1]
solution: |
  There are $N_1 = << sum(data) >>$ ones and $N_0 = << N - sum(data) >>$ zeros, so the log-likelihood is
  $N_1\ln\phi + N_0\ln(1 - \phi)$. Its derivative falls through zero where $\phi$ is the share of ones.
examples:
  - with: {N: 7, data: "[1, 0, 1, 1, 0, 1, 1]"}
    expect: {estimate: 0.714286}
