title: The k-means objective
tags: [clustering, k-means, poll]
params:
  pts: points(6, 0, 6)
  X: pts[:4]
  centres: pts[4:]
steps:
  J: kmeans_cost(X, centres)
prompt: |
  The points are << X >>, and the centres are << centres >>. What is the $k$-means objective, which adds each point's
  squared Euclidean distance to its nearest centre?
parts:
  cost: {kind: choice, answer: J, options: 4}
solution: Find each point's squared distance to both centres, and add the smaller ones.
