title: The risk of a misleading validation set
tags: [pac, finite, agnostic, inverse, word-problem]
params:
  size: integer(5, 60)
  n: 100 * integer(8, 50)
  eps: choice(0.03, 0.04, 0.05)
where: 0.002 < delta < 0.3
steps:
  delta: agnostic_failure(size, n, eps)
prompt: |
  You compare << size >> trained models on a validation set of << n >> fresh, independent examples. For one model, the
  probability that validation error and true error differ by more than $\epsilon$ is at most $2e^{-2n\epsilon^2}$.
  What does the union bound give for the probability that they differ by more than << eps >> for at least one of
  the models?
parts:
  risk:
    kind: choice
    answer: delta
    range: [0, 1]
mistakes:
  delta.eps_not_squared: off
  delta.other_theorem: off
  delta.one_over_delta: {say: 'The error may stray in either direction, so the leading 2 stays.'}
solution: The union bound adds the same probability once for each of the $|H| = << size >>$ models.
examples:
  - with: {size: 10, n: 1000, eps: 0.05}
    expect: {risk: 0.134759}
