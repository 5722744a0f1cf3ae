title: From training error to a bound on true error
tags: [pac, finite, agnostic, inverse]
params:
  size: choice(200, 500, 1000, 2000, 5000, 10000)
  n: 500 * integer(2, 10)
  wrong: 10 * integer(4, 15)
  delta: choice(0.1, 0.05, 0.01)
steps:
  gap: agnostic_error(size, n, delta)
  bound: wrong / n + gap
labels: {gap: \epsilon, wrong: k}
prompt: |
  From a class of << size >> hypotheses, a learner picks one that misclassifies $k = << wrong >>$ of its
  $n = << n >>$ independent training examples. With probability at least $1 - \delta$, every hypothesis has training error
  within $\epsilon$ of its true error once $n \ge \frac{1}{2\epsilon^2}\left(\ln|H| + \ln\frac{2}{\delta}\right)$.
  Take $\delta = << delta >>$.
parts:
  gap:
    kind: number
    ask: What is the smallest $\epsilon$ that this guarantees?
    answer: gap
    range: [0, 1]
  bound:
    kind: number
    ask: What upper bound does that give on the true error of the chosen hypothesis?
    answer: bound
    range: [0, 1]
mistakes:
  gap_subtracted:
    set:
      bound: wrong / n - gap
    say: That is the lower end of the range in which the true error lies.
  training_error_alone:
    set:
      bound: wrong / n
    say: The training error of a chosen hypothesis is optimistic, so the gap must be added.
solution: Solve the inequality for $\epsilon$, then add it to the training error.
examples:
  - with: {size: 1, n: 200, wrong: 20, delta: 0.05}
    expect: {gap: 0.0960323, bound: 0.1960323}
