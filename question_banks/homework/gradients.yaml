title: 'Homework: gradients, from logistic regression to backpropagation'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: logistic/gradient-derivation, points: 6}
  - {use: logistic/signed-labels, points: 2}
  - {use: logistic/hessian, points: 3}
  - {use: logistic/softmax-derivation, points: 6}
  - {use: logistic/adversarial, points: 2}
  - {use: networks/xor-weights, points: 3}
  - {use: networks/linear-layer, points: 3}
  - {use: networks/two-layer-derivation, points: 3}
  - {use: deep/residual-gradient, points: 2}
