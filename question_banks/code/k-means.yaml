title: k-means in code
tags: [code, clustering]
params:
  n: integer(6, 9)
  X: integer_matrix(n, 2, 0, 90) / 10
  centres: integer_matrix(2, 2, 20, 70) / 10
  rounds: integer(1, 2)
steps:
  moved: kmeans(X, centres, rounds)
prompt: |
  Run `rounds` rounds of k-means on the rows of `X`, starting from `centres`, and return the centres. A round assigns
  each point to its nearest centre, and then moves each centre to the mean of its points. No distance is tied, and no
  cluster becomes empty.
parts:
  code: {kind: code, function: k_means, inputs: [X, centres, rounds], answer: moved}
solution: |
  In each round, take `argmin` over the distances from a point to the centres. Then average the points that chose each
  centre.
