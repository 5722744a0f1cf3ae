title: Reading an ROC curve
tags: [evaluation, roc, figure]
params:
  # The labels, from the highest score down.
  y: concat(1, shuffled([1, 1, 1, 1, 0, 0, 0, 0, 0]))
  allowed: integer(1, 3)
where: 0.5 < area < 1
steps:
  area: auc(y, 10 - range(10))
  found: max([sum(y[:k]) for k in range(11) if k - sum(y[:k]) <= allowed])
  P: found / (found + allowed)
labels: {area: off, found: TP, allowed: FP, P: '\text{precision}'}
prompt: |
  This is a classifier's ROC curve on five positive and five negative examples.

  << plot_roc(y, 10 - range(10)) >>
parts:
  area: {kind: number, ask: What is the area under the curve?, answer: area, decimals: 2}
  found:
    kind: number
    ask: Take the lowest decision threshold at which the false positive rate is << allowed / 5 >>. How many true positives are there?
    answer: found
  precision: {kind: number, ask: What is the precision at that threshold?, answer: P, decimals: 2}
solution: |
  Of the 25 grid squares, << 25 * area >> lie under the curve. From the highest score down, each step up is a positive and
  each step right is a negative. The rate << allowed / 5 >> means $FP = << allowed >>$, and the curve's highest point there gives $TP$.
examples:
  - with: {y: '[1, 1, 0, 0, 0, 1, 0, 1, 1, 0]', allowed: 2}
    expect: {area: 0.56, found: 2, precision: 0.5}
