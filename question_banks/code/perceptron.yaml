title: The perceptron in code
tags: [code, perceptron]
params:
  n: integer(4, 7)
  X: integer_matrix(n, 2, -4, 4)
  y: 2 * integers(n, 0, 1) - 1
  epochs: integer(1, 3)
steps:
  weights: perceptron(X, y, epochs)
prompt: |
  Train a perceptron on the rows of `X`, whose labels `y` are $\pm 1$. Start from zero weights and a zero bias, use
  the rate 1, and make `epochs` passes in order. A score of exactly 0 is a mistake. Return the weights followed by the
  bias, as one vector.
parts:
  code: {kind: code, function: train_perceptron, inputs: [X, y, epochs], answer: weights}
solution: |
  Append a 1 to each row, so that the bias is one more weight. Whenever $y\,(w \cdot x) \le 0$, add $y\,x$ to $w$.
