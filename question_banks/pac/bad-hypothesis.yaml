title: How a bad hypothesis survives
tags: [pac, finite, realizable, proof]
params:
  eps: choice(0.1, 0.15, 0.2, 0.25)
  n: 5 * integer(4, 10)
  k: integer(3, 20)
where: 0.005 < union < 0.8
steps:
  one: (1 - eps)^n
  union: k * one
labels: {one: P_1, union: P_k}
prompt: A class holds $k = << k >>$ hypotheses whose true error is exactly $\epsilon = << eps >>$. We draw $n = << n >>$ independent examples.
parts:
  one:
    kind: number
    ask: What is the probability that one particular such hypothesis classifies them all correctly?
    answer: one
    range: [0, 1]
  union:
    kind: number
    ask: Using that value, what does the union bound give for the probability that at least one of the $k$ does so?
    answer: union
    range: [0, 1]
mistakes:
  always_wrong:
    set:
      one: eps^n
    say: That is the probability of being wrong every time.
  exponential_bound:
    set:
      one: exp(-eps * n)
    say: $e^{-\epsilon n}$ is an upper bound on this probability, not its value.
    credit: 0.5
  complement:
    set:
      one: 1 - (1 - eps)^n
    say: That is the probability of at least one error.
  all_survive:
    set:
      union: one^k
    say: The event is that at least one survives, so the probabilities add.
solution: The examples are independent, so their probabilities multiply. The hypotheses need not be, so the union bound adds.
examples:
  - with: {eps: 0.2, n: 20, k: 10}
    expect: {one: 0.0115292, union: 0.115292}
