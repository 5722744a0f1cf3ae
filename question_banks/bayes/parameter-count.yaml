title: What the naive assumption saves
tags: [bayes]
params:
  d: integer(3, 8)
  v: integer(2, 5)
  K: integer(2, 10)
where: len(distinct([K, d, v])) == 3
steps:
  naive: K - 1 + K * d * (v - 1)
  full: K - 1 + K * (v^d - 1)
prompt: |
  A generative classifier has << K >> classes and << d >> features, each of which takes << v >> values. Count the free
  parameters, including those of the class prior. A distribution over $m$ outcomes has $m - 1$ free parameters.
parts:
  naive: {kind: number, ask: How many free parameters does naive Bayes have?, answer: naive}
  full: {kind: number, ask: How many free parameters does a model have that makes no independence assumption about the features?, answer: full}
mistakes:
  prior_dropped: {set: {naive: K * d * (v - 1), full: K * (v^d - 1)}, say: The class prior has parameters too.}
  entries_counted: {set: {naive: K + K * d * v, full: K + K * v^d}, say: The last probability of each distribution is not free.}
  one_class: {set: {naive: K - 1 + d * (v - 1), full: K - 1 + v^d - 1}, say: Each class has its own distributions.}
solution: In each of the $K$ classes, naive Bayes has a distribution over $v$ values for each of the $d$ features. The full model has one over all $v^d$ combinations.
examples:
  - with: {d: 6, v: 3, K: 4}
    expect: {naive: 51, full: 2915}
