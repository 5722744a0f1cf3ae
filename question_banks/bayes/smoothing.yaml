title: Smoothing a word's probability
tags: [bayes, smoothing, poll]
params:
  c: integer(1, 9)
  n: 10 * integer(4, 9)
  V: 5 * integer(4, 10)
  alpha: integer(1, 2)
steps:
  p: smoothed_estimate(c, n, V, alpha)
prompt: |
  The spam messages of a training set contain << n >> words in all, of which << c >> are the word *prize*. The vocabulary has << V >> words.
  With additive smoothing, which adds << alpha >> to the count of every word, what is the estimate of $P(\text{prize} \mid \text{spam})$?
parts:
  estimate: {kind: choice, answer: p, options: 4, sigfigs: 3, range: [0, 1]}
solution: Every word of the vocabulary gains the same count, so the total grows by that count times the vocabulary's size.
examples:
  - with: {c: 7, n: 40, V: 45, alpha: 2}
    expect: {estimate: 0.06923}
