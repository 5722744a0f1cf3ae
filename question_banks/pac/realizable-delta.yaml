title: The confidence that a sample buys
tags: [pac, finite, realizable, inverse]
params:
  size: 100 * integer(2, 30)
  n: 20 * integer(5, 20)
  eps: choice(0.1, 0.05, 0.04)
where: 0.001 < delta < 0.3
steps:
  delta: realizable_failure(size, n, eps)
prompt: |
  The target function lies in a class of << size >> hypotheses, and a learner has << n >> independent examples. The finite
  realizable bound is $n \ge \frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)$. What is the smallest bound
  that it gives on the probability that some consistent hypothesis has true error above << eps >>?
parts:
  failure:
    kind: number
    answer: delta
    range: [0, 1]
solution: That probability is $\delta$. Set the two sides equal and solve for it.
examples:
  - with: {size: 1000, n: 100, eps: 0.1}
    expect: {failure: 0.0453999}
