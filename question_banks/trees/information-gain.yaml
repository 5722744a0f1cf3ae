title: The information gain of one split
tags: [trees, entropy]
params:
  x: shuffled(concat(0, 0, 1, 1, integers(4, 0, 1)))
  y: shuffled(concat(0, 0, 1, 1, integers(4, 0, 1)))
where: gain > 0.03 and after > 0
steps:
  before: entropy(y)
  after: conditional_entropy(y, x)
  gain: before - after
labels: {before: H(Y), after: H(Y \mid X), gain: I(Y; X)}
prompt: |
  Eight training examples have a binary feature $X$ and a label $Y$. Measure entropy in bits.
  << table([x, y], concat("example", range(1, 9)), ["$X$", "$Y$"]) >>
parts:
  before: {kind: number, ask: What is $H(Y)$?, answer: before, decimals: 3}
  after: {kind: number, ask: What is $H(Y \mid X)$?, answer: after, decimals: 3}
  gain: {kind: number, ask: What is the information gain from splitting on $X$?, answer: gain, decimals: 3}
mistakes:
  entropies_added: {set: {gain: before + after}, say: 'The gain is the fall in entropy, so subtract.'}
solution: The gain is the entropy of all the labels, less the entropy that is left in the branches on average.
examples:
  - with: {x: '[1, 1, 1, 0, 0, 0, 1, 0]', y: '[1, 1, 0, 0, 0, 0, 1, 0]'}
    expect: {before: 0.95443, after: 0.40564, gain: 0.54879}
