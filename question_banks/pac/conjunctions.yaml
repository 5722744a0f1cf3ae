title: Sample complexity of conjunctions
tags: [pac, finite, realizable]
params:
  M: integer(5, 60)
  eps: choice(0.2, 0.1, 0.05, 0.02)
  delta: choice(0.05, 0.01, 0.001)
where: eps != delta
steps:
  size: conjunctions(M)
  n: finite_realizable(size, eps, delta)
labels:
  size: "|H|"
prompt: |
  Let $H$ be the conjunctions over $M = << M >>$ Boolean features, in which each feature appears as itself, appears negated or is absent. The labels come from a member of $H$, and the learner returns a member with no training error.
  What is the least number of i.i.d. examples for which the finite realizable bound guarantees a true error of at
  most $<< eps >>$, with probability at least $<< 1 - delta >>$?
parts:
  samples:
    kind: choice
    answer: n
    range: [1, 1000000]
solution: |
  Each feature has three choices. The error allowed is $\epsilon = << eps >>$, and the probability of failure is
  $\delta = 1 - << 1 - delta >> = << delta >>$. A count of examples rounds up.
examples:
  - with: {M: 10, eps: 0.1, delta: 0.01}
    expect: {samples: 156}
