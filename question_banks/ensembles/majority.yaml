title: The error of a majority vote
tags: [ensembles, bagging, poll]
params:
  n: choice(3, 3, 5)
  error: decimal(0.1, 0.45, 0.01)
  task: choice("photo", "review", "recording")
steps:
  p: majority_error(n, error)
labels: {error: \epsilon}
prompt: |
  Each of << n >> binary classifiers mislabels a << task >> with probability << error >>, independently of the others. What is
  the probability that their majority vote mislabels it?
parts:
  error: {kind: choice, answer: p, options: 4, sigfigs: 3, range: [0, 1]}
solution: The number of wrong classifiers is binomial.
examples:
  - with: {n: 3, error: 0.33}
    expect: {error: 0.25483}
