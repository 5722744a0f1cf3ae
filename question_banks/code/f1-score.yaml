title: Precision, recall and F1 in code
tags: [code, evaluation]
params:
  n: integer(6, 12)
  y: integers(n, 0, 1)
  scores: integers(n, 1, 9) / 10
  threshold: choice(0.3, 0.4, 0.5, 0.6)
where: hits > 0
steps:
  flagged: 1 * (scores >= threshold)
  hits: dot(flagged, y)
  p: hits / sum(flagged)
  r: hits / sum(y)
  measures: '[p, r, 2 * p * r / (p + r)]'
prompt: |
  A classifier predicts 1 where its score is at least `threshold`. Return its precision, its recall and its F1 score
  against the labels `y`, in that order. There is at least one true positive.
parts:
  code: {kind: code, function: precision_recall_f1, inputs: [y, scores, threshold], answer: measures}
mistakes:
  swapped:
    set: {measures: '[r, p, 2 * p * r / (p + r)]'}
    say: Precision divides by the predicted positives, and recall by the real ones.
  arithmetic_mean:
    set: {measures: '[p, r, (p + r) / 2]'}
    say: F1 is the harmonic mean of the two.
  strictly_above:
    set: {flagged: 1 * (scores > threshold)}
    say: A score that equals the threshold predicts 1.
solution: |
  Count the true positives. Precision divides them by the predicted positives, and recall by the real ones. Then
  $F_1 = 2PR/(P + R)$.
