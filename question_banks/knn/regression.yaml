title: Regression by nearest neighbours
tags: [knn, regression, poll]
params:
  x: sorted(distinct_integers(6, 1, 20))
  y: 12 * distinct_integers(6, 1, 9)
  q: choice([value for value in range(3, 19) if value not in x])
steps:
  prediction: knn_regression(transpose([x]), y, [q], 3)
mistakes: {prediction.distance_weighted: off}
prompt: |
  A 3-NN regressor predicts the unweighted mean of the three nearest neighbours' targets. What does it predict at $x = << q >>$?
  << table([x, y], concat("example", range(1, 7)), ["$x$", "target"]) >>
parts:
  prediction: {kind: choice, answer: prediction, options: 4}
solution: Find the three examples whose $x$ is nearest, and average their targets.
examples:
  - with: {x: '[4, 5, 6, 10, 18, 19]', y: '[24, 48, 12, 60, 72, 36]', q: 8}
    expect: {prediction: 40}
