title: The names of the measures
tags: [evaluation]
prompt: $TP$, $FP$, $TN$ and $FN$ count a classifier's true and false positives and negatives.
parts:
  formulas:
    kind: matching
    ask: Match each measure with its formula.
    pick: 4
    pairs:
      - {left: Precision, right: $TP / (TP + FP)$}
      - {left: Recall, right: $TP / (TP + FN)$}
      - {left: Specificity, right: $TN / (TN + FP)$}
      - {left: False positive rate, right: $FP / (FP + TN)$}
      - {left: False negative rate, right: $FN / (FN + TP)$}
    extra: [$FP / (FP + TP)$]
  split:
    kind: word
    ask: 'Weights are fitted on the training set, and the final error is reported on the test set. Hyperparameters are chosen on the ____ set.'
    answer: [validation, validation set, cross-validation, development, development set, dev, dev set, tuning, holdout, hold-out, held-out]
solution: |
  Precision divides by a count of predictions, and the other measures by the size of a true class. Choosing hyperparameters
  on a third set keeps the test error honest.
