title: Growing a decision tree
tags: [code, trees]
params:
  X: integer_matrix(14, 3, 0, 1)
  y: integers(14, 0, 1)
  depth: choice(1, 2, 2)
  queries: shuffled([[a, b, c] for a in [0, 1] for b in [0, 1] for c in [0, 1]])[0:5]
where: all([0 < sum(column) < 14 for column in X.T])
steps:
  root: best_split(X, y)
  sides: '[[i for i in range(14) if X[i][root] == value] for value in [0, 1]]'
  children: '[best_split(X[side], y[side]) if depth == 2 else root for side in sides]'
  reached: '[[y[i] for i in sides[q[root]] if X[i][children[q[root]]] == q[children[q[root]]]] for q in queries]'
  predicted: '[1 if mean(leaf) >= 0.5 else 0 for leaf in reached]'
prompt: |
  Grow a decision tree on the binary features `X` and the binary labels `y`, and return its prediction for each row of
  `queries`. Each node splits on the feature with the greatest information gain among its own examples, until the tree
  has `depth` levels of splits. A leaf predicts its majority, or 1 if the vote is level. In every case that is tested,
  each node has one best feature and neither of its branches is empty.
parts:
  code: {kind: code, function: grow_and_predict, inputs: [X, y, depth, queries], answer: predicted}
mistakes:
  root.least_gain: off
  root.unweighted: off
  root.error_for_entropy: off
  children.least_gain: off
  children.unweighted: off
  children.error_for_entropy: off
  only_a_stump:
    set: {children: '[root, root]'}
    say: The tree stops after one split, whatever `depth` is.
  level_vote_is_zero:
    set: {predicted: '[1 if mean(leaf) > 0.5 else 0 for leaf in reached]'}
    say: A leaf with a level vote predicts 1.
solution: |
  Write a function that takes examples and a depth. At depth 0 it returns the majority. Otherwise it finds the best
  feature, and calls itself on the examples of each branch with the depth less one.
