title: Growing a whole tree by ID3
tags: [trees, entropy]
params:
  rows: shuffled([[a, b, c] for a in [0, 1] for b in [0, 1] for c in [0, 1]])
  X: sorted(rows[:7])
  y: shuffled([0, 0, 0, 1, 1, 1, integer(0, 1)])
  x: rows[7]
steps:
  root: range(1, 4)[best_split(X, y)]
  depth: id3_depth(X, y, "first")
  label: id3_predict(X, y, x, "first")
mistakes: {root.error_for_entropy: off}
labels: {root: off, depth: '\text{depth}', label: '\text{prediction}'}
prompt: |
  ID3 splits each node on the feature with the greatest information gain, until every leaf is pure. It considers only features that take both values
  at the node, and breaks a tie in favour of the lowest-numbered feature. These are the training examples.

  << table(concat(transpose(X), [y]), concat("example", range(1, 8)), ["$X_1$", "$X_2$", "$X_3$", "$Y$"]) >>
parts:
  root: {kind: choice, ask: On which feature does the root split?, answer: root, shuffle: false, options: [{value: 1, text: $X_1$}, {value: 2, text: $X_2$}, {value: 3, text: $X_3$}]}
  depth: {kind: number, ask: How many splits are on the longest path from the root to a leaf?, answer: depth}
  label: {kind: choice, ask: 'Which label, 0 or 1, does the tree predict for $(X_1, X_2, X_3) = (<< x >>)$?', answer: label, shuffle: false, options: [{value: 0, text: $0$}, {value: 1, text: $1$}]}
solution: |
  << plot_tree(id3(X, y, ["X1", "X2", "X3"], "first")) >>
