title: Second midterm
instructions: A calculator is allowed. Logarithms are natural unless a base or a unit is given.
minutes: 80
sections:
  - title: Logistic regression
    questions:
      - {use: logistic/predict, points: 9}
      - {use: logistic/gradient-step, points: 12}
      - {use: logistic/concepts, points: 4}
  - title: Neural networks
    questions:
      - {use: networks/forward, points: 9}
      - {use: networks/backpropagation, points: 15}
      - {use: networks/training-step, points: 4}
  - title: Deep learning
    questions:
      - {use: deep/convolution, points: 12}
      - {use: deep/layer-shapes, points: 9}
  - title: Probabilistic learning
    questions:
      - {use: bayes/posterior, points: 12}
      - {use: mle/bernoulli, points: 6}
  - title: Learning theory
    questions:
      - {use: pac/conjunctions, points: 4}
      - {use: vc/intervals, points: 4}
