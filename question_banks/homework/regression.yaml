title: 'Homework: regression'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: regression/normal-equations, points: 6}
  - {use: regression/gradient-step, points: 5}
  - {use: regression/ridge, points: 3}
  - {use: logistic/predict, points: 3}
  - {use: logistic/loss, points: 3}
