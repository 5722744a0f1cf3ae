title: F1 from a confusion matrix
tags: [evaluation, poll]
params:
  counts: '[integer(4, 20), integer(2, 16), integer(2, 16), integer(10, 40)]'
where: abs(counts[1] - counts[2]) > 5
steps:
  cases: '[case for case, n in zip([[1, 1], [1, 0], [0, 1], [0, 0]], counts) for i in range(n)]'
  F1: f1(column(cases, 0), column(cases, 1))
prompt: |
  A classifier has << counts[0] >> true positives, << counts[1] >> false negatives, << counts[2] >> false positives and
  << counts[3] >> true negatives. What is its F1 score?
parts:
  f1: {kind: choice, answer: F1, options: 4, decimals: 3, range: [0, 1]}
solution: F1 is the harmonic mean of precision and recall. The true negatives play no part.
examples:
  - with: {counts: '[9, 12, 3, 18]'}
    expect: {f1: 0.54545}
