title: Counting a network's parameters
tags: [networks, poll]
params:
  sizes: '[integer(4, 12), integer(3, 9), integer(3, 8), integer(2, 5)]'
# With fewer inputs, the mistakes about biases land so close above the key that they point to it.
where: sizes[0] > 2 * sizes[3]
steps:
  count: parameter_count(sizes)
prompt: |
  A fully connected network has << sizes[0] >> inputs, hidden layers of << sizes[1] >> and << sizes[2] >> units, and
  << sizes[3] >> outputs. Every hidden and output unit has a bias. How many parameters does it have?
parts:
  count: {kind: choice, answer: count, options: 4}
solution: Each pair of neighbouring layers has a weight for every pair of their units.
examples:
  - with: {sizes: '[11, 5, 5, 2]'}
    expect: {count: 102}
