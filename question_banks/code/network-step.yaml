title: One training step of a network
tags: [code, networks, gradient]
params:
  h: integer(2, 3)
  x: integers(2, -20, 20) / 10
  W1: integer_matrix(h, 2, -10, 10) / 10
  b1: integers(h, -10, 10) / 10
  W2: integer_matrix(3, h, -10, 10) / 10
  b2: integers(3, -10, 10) / 10
  label: integer(0, 2)
  rate: choice(0.1, 0.5, 0.8)
steps:
  hidden: sigmoid(W1 @ x + b1)
  p: softmax(W2 @ hidden + b2)
  outer_error: p - identity(3)[label]
  slope: hidden * (1 - hidden)
  inner_error: (W2.T @ outer_error) * slope
  new_W2: W2 - rate * outer(outer_error, hidden)
  used_error: inner_error
  biases: '[b1 - rate * used_error, b2 - rate * outer_error]'
  updated: '[W1 - rate * outer(used_error, x), biases[0], new_W2, biases[1]]'
prompt: |
  A network has the hidden layer $h = \sigma(W_1 x + b_1)$ and the output $p = \operatorname{softmax}(W_2 h + b_2)$.
  Its loss is $-\ln p_k$, where $k$ is `label`, from 0. Take one step of gradient descent of size `rate`, and return
  the new `W1, b1, W2, b2` in that order.
parts:
  code: {kind: code, function: train_step, inputs: [x, label, W1, b1, W2, b2, rate], answer: updated}
mistakes:
  updated_too_soon:
    set: {used_error: (new_W2.T @ outer_error) * slope}
    say: Compute every gradient before you change any weight. The hidden error needs the old $W_2$.
  biases_fixed:
    set: {biases: '[b1, b2]'}
    say: The biases are trained too.
solution: |
  Find both layers' errors first, as in backpropagation. The gradient of a bias is its layer's error. Then subtract
  `rate` times each gradient.
