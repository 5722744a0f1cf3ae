title: Nearest neighbours in code
tags: [code, knn]
params:
  rows: shuffled(data_file("pebbles.csv"))[0:16]
  k: choice(1, 3, 3, 5)
steps:
  X: rows[0:12, 0:2]
  y: rows[0:12, 2]
  queries: rows[12:16, 0:2]
  predicted: '[knn(X, y, query, k) for query in queries]'
prompt: |
  Each row of `X` has the length and the width of an imaginary pebble, and `y` says which of three beaches it came
  from. For each row of `queries`, return the most common label among its `k` nearest rows of `X`, by Euclidean
  distance. No vote and no distance that matters is tied.
parts:
  code: {kind: code, function: knn_predict, inputs: [X, y, queries, k], answer: predicted}
mistakes:
  predicted.all_vote: off
solution: |
  For each query, compute the distance to every row, take the first `k` positions of `np.argsort`, and return the
  label that `np.bincount` counts most often.
