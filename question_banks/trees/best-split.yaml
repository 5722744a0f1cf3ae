title: Choosing the root of a tree
tags: [trees, entropy]
params:
  X: integer_matrix(8, 3, 0, 1)
  y: shuffled([0, 0, 0, 0, 1, 1, 1, 1])
where: all([1 < sum(feature) < 7 for feature in transpose(X)])
steps:
  errors: '[8 * split_error(y, feature) for feature in transpose(X)]'
  root: range(1, 4)[best_split(X, y)]
prompt: |
  Eight examples have the binary features $X_1$, $X_2$ and $X_3$, and the label $Y$.
  << table(concat(transpose(X), [y]), concat("example", range(1, 9)), ["$X_1$", "$X_2$", "$X_3$", "$Y$"]) >>
parts:
  errors:
    kind: matrix
    ask: |
      A stump splits on one feature, and predicts a most common label in each branch. How many of the eight examples does
      it get wrong when it splits on $X_1$, on $X_2$ and on $X_3$?
    answer: errors
  root:
    kind: choice
    ask: Which feature has the greatest information gain?
    answer: root
    shuffle: false
    options: [{value: 1, text: $X_1$}, {value: 2, text: $X_2$}, {value: 3, text: $X_3$}]
solution: A branch gets its minority wrong. The first three tables take $X_1$, $X_2$ and $X_3$ in turn. Multiply each rate by 8 for the count.
examples:
  - with:
      X: '[[1, 1, 1], [0, 0, 0], [0, 0, 0], [1, 1, 0], [1, 0, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0]]'
      y: '[0, 1, 0, 1, 0, 0, 1, 1]'
    expect: {errors: '[3, 3, 2]', root: 3}
