title: 'Homework: least squares in matrix form'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: regression/quadratic-form, points: 4}
  - {use: regression/least-squares-derivation, points: 6}
  - {use: regression/ridge-derivation, points: 4}
  - {use: regression/weighted-least-squares, points: 4}
  - {use: regression/several-targets, points: 4}
  - {use: regression/oscillating-rate, points: 2}
  - {use: regression/huber, points: 2}
  - {use: regression/soft-threshold, points: 4}
