title: Leave-one-out error of nearest neighbours
tags: [knn, validation]
params:
  x: sorted(distinct_integers(6, 0, 30))
  y: shuffled(["A", "A", "A", "B", "B", choice("A", "B")])
steps:
  X: transpose([x])
  one: knn_loocv(X, y, 1, "euclidean")
  three: knn_loocv(X, y, 3, "euclidean")
labels: {X: off, one: '\text{error of 1-NN}', three: '\text{error of 3-NN}'}
prompt: |
  Six examples lie on a line. In leave-one-out cross-validation, each is classified in turn with the other five as the training set.
  << table([x, y], ["", "$x_1$", "$x_2$", "$x_3$", "$x_4$", "$x_5$", "$x_6$"], ["position", "label"]) >>
parts:
  one: {kind: number, ask: What is the leave-one-out error rate of 1-NN?, answer: one, decimals: 2}
  three: {kind: number, ask: What is the leave-one-out error rate of 3-NN?, answer: three, decimals: 2}
solution: An example is never its own neighbour here, which is why 1-NN can err although its training error is zero.
examples:
  - with: {x: '[3, 10, 17, 21, 24, 30]', y: '["B", "A", "B", "A", "A", "A"]'}
    expect: {one: 0.5, three: 0.5}
