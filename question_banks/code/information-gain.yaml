title: Information gain in code
tags: [code, trees, entropy]
params:
  n: integer(6, 12)
  labels: integers(n, 0, 1)
  feature: integers(n, 0, 2)
steps:
  branches: '[labels[feature == value] for value in distinct(feature)]'
  shares: '[len(branch) / n for branch in branches]'
  left: dot(shares, [ln(len(b)) - mean([ln(count(b, y)) for y in b]) for b in branches]) / ln(2)
  before: (ln(n) - mean([ln(count(labels, y)) for y in labels])) / ln(2)
  gain: before - left
prompt: |
  A split has one branch for each value that `feature` takes. Return the information gain of that split for `labels`,
  in bits.
parts:
  code: {kind: code, function: information_gain, inputs: [labels, feature], answer: gain}
mistakes:
  unweighted:
    set: {shares: '[1 / len(branches) for branch in branches]'}
    say: Each branch counts in proportion to its examples.
  entropy_left:
    set: {gain: left}
    say: That is the entropy that remains. Subtract it from the labels' own.
  in_nats:
    set: {gain: (before - left) * ln(2)}
    say: Bits need logarithms to base 2.
solution: |
  Take the entropy of the labels in each branch, and average these by the sizes of the branches. The gain is the
  entropy of all the labels less that average.
