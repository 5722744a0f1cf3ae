title: 'Homework: nearest neighbours and the perceptron'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: knn/classify, points: 3}
  - {use: knn/flip-label, points: 3}
  - {use: perceptron/one-pass, points: 4}
  - {use: perceptron/draw-separator, points: 3}
  - {use: perceptron/inseparable, points: 3}
  - {use: perceptron/hinge-gradient, points: 4}
