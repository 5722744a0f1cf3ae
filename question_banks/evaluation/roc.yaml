title: Thresholds and the area under the ROC curve
tags: [evaluation, roc]
params:
  scores: -sorted(-distinct_integers(7, 1, 19)) / 20
  y: shuffled([1, 1, 1, 0, 0, 0, integer(0, 1)])
  t: scores[integer(2, 4)] - 0.02
where: 0.5 < area < 1
steps:
  predicted: '[1 if score >= t else 0 for score in scores]'
  TPR: recall(y, predicted)
  FPR: count(zip(y, predicted), [0, 1]) / count(y, 0)
  area: auc(y, scores)
labels: {area: '\mathrm{AUC}'}
prompt: |
  A classifier scores seven examples, and predicts 1 (positive) when the score is at least a threshold.
  << table([scores, y], concat("example", range(1, 8)), ["score", "true label"]) >>
parts:
  tpr: {kind: number, ask: What is the true positive rate at the threshold << t >>?, answer: TPR, decimals: 2}
  fpr: {kind: number, ask: What is the false positive rate at the same threshold?, answer: FPR, decimals: 2}
  area: {kind: number, ask: What is the area under the ROC curve?, answer: area, decimals: 3}
mistakes:
  over_predicted: {set: {FPR: 'count(zip(y, predicted), [0, 1]) / sum(predicted)'}, say: Divide by the number of negative examples.}
solution: |
  The false positive rate is $FP / (FP + TN)$. The area is the share of positive-negative pairs in which the positive has the higher score.

  << plot_roc(y, scores) >>
examples:
  - with: {scores: '[0.65, 0.4, 0.35, 0.2, 0.15, 0.1, 0.05]', y: '[1, 0, 1, 0, 0, 0, 1]', t: 0.18}
    expect: {tpr: 0.66667, fpr: 0.5, area: 0.58333}
