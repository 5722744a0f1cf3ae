title: Choosing the root of a tree
tags: [trees, entropy]
params:
  X: integer_matrix(8, 3, 0, 1)
  y: shuffled([0, 0, 0, 0, 1, 1, 1, 1])
where:
  - all([1 < sum(feature) < 7 for feature in transpose(X)])
steps:
  errors: '[8 * split_error(y, feature) for feature in transpose(X)]'
  root: '["A", "B", "C"][best_split(X, y)]'
prompt: |
  Eight examples have the binary features $A$, $B$ and $C$, and the label $Y$.
  << table(concat(transpose(X), [y]), concat("example", range(1, 9)), ["$A$", "$B$", "$C$", "$Y$"]) >>
parts:
  errors:
    kind: matrix
    ask: |
      A stump splits on one feature, and predicts a most common label in each branch. How many of the eight examples does
      it get wrong when it splits on $A$, on $B$ and on $C$?
    answer: errors
  root:
    kind: choice
    ask: Which feature has the greatest information gain?
    answer: root
    options: [{value: '"A"', text: Feature $A$}, {value: '"B"', text: Feature $B$}, {value: '"C"', text: Feature $C$}]
solution: |
  The tables take $A$, $B$ and $C$ in turn. A branch gets its minority wrong. The greatest gain is that of feature
  $<< root >>$.
