title: Precision, recall and F1
tags: [evaluation]
params:
  y: shuffled(concat(1, 1, 1, 1, 0, 0, 0, 0, integers(2, 0, 1)))
  predicted: '[choice(label, label, 1 - label) for label in y]'
where: 0 < P != R and max(P, R) < 1
steps:
  P: precision(y, predicted)
  R: recall(y, predicted)
  F1: 2 * P * R / (P + R)
prompt: |
  A classifier is tested on ten examples. The positive class is 1.
  << table([y, predicted], concat("example", range(1, 11)), ["true label", "prediction"]) >>
parts:
  precision: {kind: number, ask: What is its precision?, answer: P, decimals: 3}
  recall: {kind: number, ask: What is its recall?, answer: R, decimals: 3}
  f1: {kind: number, ask: What is its F1 score?, answer: F1, decimals: 2}
mistakes:
  averaged: {set: {F1: (P + R) / 2}, say: F1 is the harmonic mean.}
solution: Count the four kinds of outcome first. Precision divides by the predicted positives, and recall by all the examples whose true label is 1.
examples:
  - with: {y: '[1, 0, 1, 1, 1, 0, 1, 0, 0, 0]', predicted: '[1, 0, 0, 1, 0, 1, 1, 0, 0, 0]'}
    expect: {precision: 0.75, recall: 0.6, f1: 0.66667}
