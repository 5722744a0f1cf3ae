title: What a decision tree can and cannot do
tags: [trees, poll]
prompt: A decision tree is grown greedily, by information gain, with one feature in each test. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: The information gain of a split on the training data cannot be negative., correct: true, group: sign}
      - {text: The information gain of a poor split on the training data is negative., group: sign, say: Conditioning never raises entropy on average.}
      - {text: The greedy tree can be larger than the smallest tree that fits the data., correct: true, group: size}
      - {text: The greedy tree is the smallest tree that fits the data., group: size, say: A greedy choice looks only one split ahead.}
      - {text: Doubling one feature's values leaves the predictions on the training set unchanged., correct: true, group: scale}
      - {text: Doubling one feature's values makes that feature more likely to be chosen., group: scale, say: Only the order of the values matters.}
      - {text: Two features with no gain at the root can together determine the label., correct: true, group: parity}
      - {text: A feature with no gain at the root has no gain deeper in the tree either., group: parity, say: Exclusive-or shows otherwise.}
      - {text: Pruning can lower the test error while it raises the training error., correct: true, group: prune}
      - {text: Pruning lowers the training error by removing the noisy branches., group: prune, say: Merging leaves never fits the training data better.}
solution: |
  Gain is never negative, and depends only on how a test divides the examples, not on a feature's scale. It looks one
  split ahead, so it misses exclusive-or and need not find the smallest tree. Pruning gives up fit to generalize better.
