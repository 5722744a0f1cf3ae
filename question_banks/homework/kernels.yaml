title: 'Homework: kernels'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: kernels/polynomial, points: 3}
  - {use: kernels/rbf, points: 3}
  - {use: kernels/not-a-kernel, points: 2}
  - {use: kernels/perceptron, points: 4}
  - {use: kernels/ridge, points: 3}
  - {use: kernels/ridge-derivation, points: 3}
  - {use: kernels/concepts, points: 2}
