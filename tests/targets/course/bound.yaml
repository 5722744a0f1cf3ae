title: Same title
params:
  M: integer(5, 60)
  eps: choice(0.2, 0.1, 0.05)
  delta: choice(0.01, 0.001)
steps:
  size: conjunctions(M)
  n: finite_realizable(size, eps, delta)
prompt: How many examples suffice for $M = << M >>$, $\epsilon = << eps >>$ and $\delta = << delta >>$?
parts:
  samples: {kind: choice, answer: n}
solution: SOLUTIONMARK The bound gives $<< n >>$.
