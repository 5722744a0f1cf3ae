title: Measuring a classifier honestly
tags: [evaluation, poll]
prompt: Which statements about evaluating a binary classifier are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Lowering the decision threshold cannot lower the recall., correct: true, group: threshold}
      - {text: Raising the decision threshold cannot lower the precision., group: threshold, say: The example that is dropped may be a true positive.}
      - {text: Cubing every score leaves the area under the ROC curve unchanged., correct: true, group: area}
      - {text: Negating every score leaves the area under the ROC curve unchanged., group: area, say: That reverses the order.}
      - {text: 'If 1% of examples are positive, a constant classifier can be 99% accurate.', correct: true, group: rare}
      - {text: 'If 1% of examples are positive, 99% accuracy implies a high recall.', group: rare, say: Always predicting negative gets that.}
      - {text: Choosing a model on the test set makes its test error optimistic., correct: true, group: test}
      - {text: Choosing a model on the test set leaves its test error unbiased., group: test, say: The winner was partly lucky on that set.}
      - {text: 'For an unbiased estimate, features must be selected within each cross-validation fold.', correct: true, group: leak}
      - {text: Cross-validation stays unbiased if features are first selected on the full data set., group: leak, say: That leaks the held-out labels.}
solution: |
  Recall moves one way with the threshold, but precision need not. The area depends only on the order of the scores,
  which negation reverses. Accuracy hides a rare class, and any choice that is made with held-out labels flatters the estimate.
