title: Final exam
instructions: A calculator is allowed. Logarithms are natural unless a base or a unit is given.
minutes: 180
sections:
  - title: Supervised learning
    questions:
      - {use: trees/gini-threshold, points: 9}
      - {use: knn/rescaling, points: 8}
      - {use: perceptron/max-margin, points: 12}
      - {use: regression/step-size, points: 9}
      - {use: logistic/softmax, points: 9}
      - {use: bayes/base-rate, points: 9}
  - title: Networks
    questions:
      - {use: networks/chain-rule, points: 9}
      - {use: deep/attention, points: 12}
      - {use: deep/building-blocks, points: 4}
  - title: Graphical models
    questions:
      - {use: graphical/d-separation, points: 6}
      - {use: graphical/viterbi, points: 12}
  - title: Reinforcement learning
    questions:
      - {use: rl/q-learning, points: 8}
      - {use: rl/value-iteration, points: 12}
      - {use: rl/grid-world, points: 8}
  - title: Unsupervised learning
    questions:
      - {use: clustering/k-means-step, points: 12}
      - {use: pca/eigenvectors, points: 9}
      - {use: pca/reconstruction, points: 9}
  - title: Evaluation and ensembles
    questions:
      - {use: evaluation/roc, points: 9}
      - {use: ensembles/adaboost-round, points: 12}
      - {use: ensembles/concepts, points: 4}
  - title: Learning theory
    questions:
      - {use: pac/true-error-bound, points: 10}
      - {use: vc/halfspaces, points: 8}
