title: 'Homework: evaluation and fairness'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: evaluation/misleading-accuracy, points: 3}
  - {use: evaluation/roc, points: 3}
  - {use: fairness/gaps, points: 3}
  - {use: fairness/equalized-odds, as: number, points: 2}
  - {use: fairness/parity-without-opportunity, points: 3}
  - {use: fairness/base-rates, points: 4}
  - {use: fairness/concepts, points: 2}
