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
    ask: 'Weights are fitted on the training set, and the final error is reported on the test set. Settings are chosen on the ____ set.'
    answer: [validation, validation set, development, development set, dev, dev set, tuning, holdout, hold-out, held-out]
solution: Only precision divides by a count of predictions. The other four divide by the size of a true class.
