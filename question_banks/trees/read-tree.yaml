title: Reading a decision tree
tags: [trees, figure]
params:
  cuts: distinct_integers(3, 3, 7)
  leaves: concat(shuffled([0, 1]), shuffled([0, 1]))
  X: integer_matrix(5, 2, 1, 9)
  y: integers(5, 0, 1)
steps:
  predicted: '[leaves[0 if b < cuts[1] else 1] if a < cuts[0] else leaves[2 if b < cuts[2] else 3] for a, b in X]'
  error: mean(abs(predicted - y))
prompt: |
  A tree predicts a label from the features $a$ and $b$.

  << plot_tree(["a < " ~ cuts[0], ["yes", ["b < " ~ cuts[1], ["yes", leaves[0]], ["no", leaves[1]]]],
                                  ["no", ["b < " ~ cuts[2], ["yes", leaves[2]], ["no", leaves[3]]]]]) >>
  << table(concat(transpose(X), [y]), concat("example", range(1, 6)), ["$a$", "$b$", "true label"]) >>
parts:
  predicted: {kind: matrix, ask: What does the tree predict for each of the five examples?, answer: predicted}
  error: {kind: number, ask: What is its error rate on these five examples?, answer: error, decimals: 2}
mistakes:
  accuracy: {set: {error: 1 - mean(abs(predicted - y))}, say: That is the share that it gets right.}
solution: Start at the root and follow the answers to a leaf. A value that equals a threshold is not below it. The tree gets << 5 * error >> of the five wrong.
examples:
  - with:
      cuts: '[3, 6, 4]'
      leaves: '[0, 1, 0, 1]'
      X: '[[4, 2], [1, 8], [9, 9], [4, 4], [3, 3]]'
      y: '[1, 0, 0, 1, 0]'
    expect: {predicted: '[0, 1, 1, 1, 0]', error: 0.6}
