title: Choosing the root of a tree
tags: [trees, entropy]
params:
  positives: distinct_integers(3, 1, 7)
  negatives: integers(3, 2, 14)
  luck: integer(1, 100)
# The split with the fewest errors usually has the greatest gain too, so most such draws are passed over.
where:
  - count(errors, min(errors)) == 1
  - argmin(errors) != root - 1 or luck <= 2
  - sorted(gains)[2] - sorted(gains)[1] > 0.008
steps:
  y: '[1 if i < 8 else 0 for i in range(24)]'
  X: '[[1 if i < p or 8 <= i < 8 + n else 0 for p, n in zip(positives, negatives)] for i in range(24)]'
  errors: min(positives, negatives) + min(8 - positives, 16 - negatives)
  gains: '[information_gain(y, X[:, j]) for j in range(3)]'
  root: range(1, 4)[best_split(X, y)]
labels: {y: off, X: off, gains: off}
prompt: |
  A training set has 8 positive and 16 negative examples, and three binary features. For each feature $X_j$, the table
  counts the positive and the negative examples with $X_j = 1$. All the other examples have $X_j = 0$.

  << table([positives, negatives], ["", "$X_1 = 1$", "$X_2 = 1$", "$X_3 = 1$"], ["positive examples", "negative examples"]) >>
parts:
  errors:
    kind: matrix
    ask: |
      A decision stump splits on one feature and predicts the majority label in each branch. How many of the 24 examples does
      it misclassify if it splits on $X_1$, on $X_2$ and on $X_3$?
    answer: errors
  root:
    kind: choice
    ask: Which feature has the greatest information gain?
    answer: root
    shuffle: false
    options: [{value: 1, text: $X_1$}, {value: 2, text: $X_2$}, {value: 3, text: $X_3$}]
solution: Each branch misclassifies its minority. The split with the fewest errors need not have the greatest gain, since entropy also rewards a nearly pure branch.
examples:
  - with: {positives: '[4, 7, 2]', negatives: '[3, 8, 6]'}
    expect: {errors: '[7, 8, 8]', root: 2}
