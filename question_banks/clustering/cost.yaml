title: The k-means objective
tags: [clustering, k-means, poll]
params:
  pts: 2 * points(6, 0, 5)
  X: pts[:4]
  centres: pts[4:]
steps:
  J: kmeans_cost(X, centres)
prompt: |
  The points are << X >>, and the centres are << centres >>. What is the $k$-means objective, the sum of each point's
  squared Euclidean distance to its nearest centre?
parts:
  cost: {kind: choice, answer: J, options: 4}
# The key is whole, so an option that is not could be ruled out at sight. Even coordinates keep the others whole.
mistakes: {J.not_squared: off, J.centres_moved: off}
solution: Find each point's squared distance to both centres, and add the smaller ones.
examples:
  - with: {X: '[[0, 3], [0, 1], [5, 5], [6, 2]]', centres: '[[6, 3], [1, 2]]'}
    expect: {cost: 10}
