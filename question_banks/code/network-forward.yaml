title: The forward pass in code
tags: [code, networks]
params:
  h: integer(2, 3)
  x: integers(2, -20, 20) / 10
  W1: integer_matrix(h, 2, -10, 10) / 10
  b1: integers(h, -10, 10) / 10
  W2: integer_matrix(3, h, -10, 10) / 10
  b2: integers(3, -10, 10) / 10
steps:
  hidden: sigmoid(W1 @ x + b1)
  p: softmax(W2 @ hidden + b2)
prompt: |
  A network has the hidden layer $h = \sigma(W_1 x + b_1)$ and the output $p = \operatorname{softmax}(W_2 h + b_2)$.
  Return $p$.
parts:
  code: {kind: code, function: forward, inputs: [x, W1, b1, W2, b2], answer: p}
mistakes:
  no_activation:
    set: {hidden: W1 @ x + b1}
    say: The hidden layer ends with a sigmoid.
  no_softmax:
    set: {p: W2 @ hidden + b2}
    say: Those are the scores. Pass them through the softmax.
  hidden_bias_dropped:
    set: {hidden: sigmoid(W1 @ x)}
    say: Add $b_1$ before the sigmoid.
solution: |
  Compute the hidden layer and then the scores, each as a matrix product plus a bias. Divide the exponentials of the
  scores by their sum.
