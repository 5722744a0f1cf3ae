title: Backpropagation in code
tags: [code, networks, gradient]
params:
  h: integer(2, 3)
  x: integers(2, -20, 20) / 10
  W1: integer_matrix(h, 2, -10, 10) / 10
  b1: integers(h, -10, 10) / 10
  W2: integer_matrix(3, h, -10, 10) / 10
  b2: integers(3, -10, 10) / 10
  label: integer(0, 2)
steps:
  hidden: sigmoid(W1 @ x + b1)
  p: softmax(W2 @ hidden + b2)
  outer_error: p - identity(3)[label]
  slope: hidden * (1 - hidden)
  inner_error: (W2.T @ outer_error) * slope
  gradients: '[outer(inner_error, x), outer(outer_error, hidden)]'
prompt: |
  A network has the hidden layer $h = \sigma(W_1 x + b_1)$ and the output $p = \operatorname{softmax}(W_2 h + b_2)$.
  Its loss is $-\ln p_k$, where $k$ is `label`, from 0. Return the gradients of the loss in $W_1$ and in $W_2$, as a
  pair of matrices with the shapes of these two.
parts:
  code: {kind: code, function: gradients, inputs: [x, label, W1, b1, W2, b2], answer: gradients}
mistakes:
  slope_dropped:
    set: {slope: 1}
    say: Going back through the sigmoid multiplies by its slope, $h(1 - h)$.
  sign_flipped:
    set: {outer_error: 'identity(3)[label] - p'}
    say: That is the gradient of the log-likelihood. The loss is its negative.
  slope_of_slope:
    set: {slope: sigmoid(hidden) * (1 - sigmoid(hidden))}
    say: The hidden values have been through the sigmoid already, so its slope is $h(1 - h)$.
solution: |
  The error at the scores is $\delta_2 = p - e_k$, and at the hidden layer
  $\delta_1 = (W_2^\top \delta_2) \odot h \odot (1 - h)$. The gradients are $\delta_1 x^\top$ and $\delta_2 h^\top$.
