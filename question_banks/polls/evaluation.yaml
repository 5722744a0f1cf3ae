title: 'Evaluating a classifier: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: evaluation/f1
    twin: true
    short: >-
      TP = << counts[0] >>, FN = << counts[1] >>, FP = << counts[2] >> and TN = << counts[3] >>. What is F1?
  - evaluation/concepts
