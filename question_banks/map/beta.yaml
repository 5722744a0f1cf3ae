title: A MAP estimate with a Beta prior
tags: [map]
params:
  data: sample("bernoulli", integer(6, 12), choice(0.3, 0.7))
  a: integer(2, 8)
  b: integer(2, 8)
where: [a != b, 0 < sum(data) < len(data)]
steps:
  phi: map_estimate("bernoulli", data, beta_prior(a, b))
labels: {phi: \hat\phi}
prompt: |
  Visitors click on a link independently with probability $\phi$. Your prior is Beta with $a = << a >>$ and $b = << b >>$, so
  $p(\phi) \propto \phi^{a-1}(1 - \phi)^{b-1}$. Of $N = << len(data) >>$ visitors, $N_1 = << sum(data) >>$ clicked. What is the
  MAP estimate of $\phi$?
parts:
  estimate:
    kind: choice
    answer: phi
    sigfigs: 3
    range: [0, 1]
solution: |
  The posterior is proportional to $\phi^{N_1 + a - 1}(1 - \phi)^{N - N_1 + b - 1}$. That is a Bernoulli likelihood with $a - 1$
  more clicks and $b - 1$ more visits without one.
examples:
  - with: {data: "[1, 1, 0, 0, 0, 0, 0]", a: 6, b: 8}
    expect: {estimate: 0.368421}
