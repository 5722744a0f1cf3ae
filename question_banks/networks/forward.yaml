title: A forward pass through a small network
tags: [networks, figure]
params:
  W1: integer_matrix(2, 2, -3, 3)
  b1: integers(2, -2, 2)
  W2: '[[choice(-2, -1, 2, 3), choice(-3, -1, 1, 2)]]'
  b2: integers(1, -2, 2)
  x: distinct_integers(2, -2, 3)
where: min(z) < 0 < max(z)
steps:
  z: W1 @ x + b1
  h: relu(z)
  y: dot(W2[0], h) + b2[0]
prompt: |
  Each unit adds its bias to the weighted sum of its inputs, and then applies the activation that is named above it.
  The input is $(x_1, x_2) = (<< x >>)$.

  << plot_network(network([W1, W2], [b1, b2], ["relu", "identity"])) >>
parts:
  before: {kind: matrix, ask: What are the two hidden units' pre-activations (their values before the ReLU)?, answer: z}
  hidden: {kind: matrix, ask: 'What is $(h_1, h_2)$, after the activation?', answer: h}
  output: {kind: number, ask: What is the output $y$?, answer: y}
mistakes:
  bias_dropped: {set: {z: W1 @ x}, say: Each unit adds its bias.}
  weights_crossed: {set: {z: transpose(W1) @ x + b1}, say: A unit's weights are those on the arrows into it.}
  relu_dropped: {set: {h: z}, say: ReLU turns a negative value into 0.}
solution: Work from left to right. The unit whose sum is negative outputs 0, so its outgoing weight has no effect.
examples:
  - with: {W1: '[[-2, 2], [0, 0]]', b1: '[1, -1]', W2: '[[-1, 1]]', b2: '[-1]', x: '[0, 2]'}
    expect: {before: '[5, -1]', hidden: '[5, 0]', output: -6}
