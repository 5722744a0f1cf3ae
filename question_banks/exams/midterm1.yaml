title: First midterm
instructions: A calculator is allowed. Logarithms are natural unless a base or a unit is given.
minutes: 80
sections:
  - title: Decision trees
    questions:
      - {use: trees/information-gain, points: 12}
      - {use: trees/read-tree, points: 8}
      - {use: trees/concepts, points: 4}
  - title: Nearest neighbours
    questions:
      - {use: knn/classify, points: 9}
      - {use: knn/leave-one-out, points: 8}
  - title: The perceptron
    questions:
      - {use: perceptron/one-pass, points: 12}
      - {use: perceptron/margin, points: 9}
  - title: Linear regression
    questions:
      - {use: regression/normal-equations, points: 12}
      - {use: regression/gradient-step, points: 9}
      - {use: regression/learning-rates, points: 3}
  - title: Evaluation
    questions:
      - {use: evaluation/cross-validation, points: 9}
      - {use: evaluation/measures, points: 5}
