title: The error that a consistent hypothesis can have
tags: [pac, finite, realizable, inverse]
params:
  M: integer(8, 30)
  n: 100 * integer(3, 20)
  delta: choice(0.1, 0.05, 0.01)
steps:
  size: conjunctions(M)
  eps: realizable_error(size, n, delta)
labels: {size: "|H|"}
prompt: |
  The target is a conjunction over << M >> Boolean features, in which each feature appears as itself, appears negated or is absent. A learner finds such a
  conjunction that fits all << n >> of its independent training examples. What is the smallest $\epsilon$ for
  which the finite realizable bound guarantees, with probability at least << percent(1 - delta) >>, a true error of at most $\epsilon$?
parts:
  error:
    kind: choice
    answer: eps
    range: [0, 1]
solution: Solve $n \ge \frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)$ for $\epsilon$, with $\delta = << delta >>$.
examples:
  - with: {M: 10, n: 156, delta: 0.01}
    expect: {error: 0.0999442}
