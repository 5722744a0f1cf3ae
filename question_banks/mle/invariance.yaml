title: The MLE of a function of the parameter
tags: [mle, word-problem]
params:
  data: integers(integer(4, 6), 2, 15)
  t: integer(4, 12)
steps:
  rate: mle("exponential", data)
  survival: exp(-(rate * t))
labels: {rate: \hat\lambda, survival: \hat P}
prompt: |
  The lifetimes of some pumps are independent, with density $\lambda e^{-\lambda x}$, so a pump outlasts $t$ years with
  probability $e^{-\lambda t}$. The pumps on record lasted << data >> years.
parts:
  rate: {kind: number, ask: What is the maximum-likelihood estimate of $\lambda$?, answer: rate, sigfigs: 3}
  survival:
    kind: number
    ask: What is the maximum-likelihood estimate of the probability that a new pump outlasts $t = << t >>$ years?
    answer: survival
    rel_tol: 0.02
    range: [0, 1]
mistakes:
  complement:
    set:
      survival: 1 - exp(-(rate * t))
    say: That is the probability of failing within that time.
  density_used:
    set:
      survival: rate * exp(-(rate * t))
    say: That is the density at $t$, not the probability of lasting longer.
solution: The MLE of a function of a parameter is that function of the parameter's MLE.
examples:
  - with: {data: "[2, 4, 6, 8]", t: 5}
    expect: {rate: 0.2, survival: 0.367879}
