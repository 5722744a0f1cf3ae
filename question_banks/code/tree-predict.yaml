title: Following a decision tree
tags: [code, trees]
params:
  features: integers(3, 0, 2)
  thresholds: integers(3, 2, 4)
  leaves: shuffled([0, 1, 2, 3])
  n: integer(4, 7)
  X: integer_matrix(n, 3, 1, 5)
steps:
  goes_right: '[[1 if row[f] > t else 0 for f, t in zip(features, thresholds)] for row in X]'
  predicted: '[leaves[2 * turns[0] + turns[1 + turns[0]]] for turns in goes_right]'
prompt: |
  A full tree of depth 2 has the inner nodes 0 (the root), 1 (its left child) and 2 (its right child). Node `i` sends
  a row `x` to the right if `x[features[i]] > thresholds[i]`, and otherwise to the left. `leaves` has the four labels
  from left to right. Return the label for each row of `X`.
parts:
  code: {kind: code, function: tree_predict, inputs: [features, thresholds, leaves, X], answer: predicted}
mistakes:
  equal_goes_right:
    set: {goes_right: '[[1 if row[f] >= t else 0 for f, t in zip(features, thresholds)] for row in X]'}
    say: A value that equals the threshold goes left.
  sides_swapped:
    set: {goes_right: '[[0 if row[f] > t else 1 for f, t in zip(features, thresholds)] for row in X]'}
    say: Larger values go right.
solution: |
  Start at node 0. The children of node `i` are `2 * i + 1` and `2 * i + 2`. After two steps you are at a node from 3
  to 6, whose label is `leaves[node - 3]`.
