title: The logistic loss of three examples
tags: [logistic]
params:
  X: points(3, -2, 2)
  y: shuffled([0, 1, integer(0, 1)])
  w: '[choice(-1, -0.5, 0.5, 1), choice(-1, -0.5, 0.5, 1)]'
steps:
  p: sigmoid(X @ w)
  L: logistic_loss(X, y, w)
  worst: range(1, 4)[argmax(abs(p - y))]
labels: {worst: '\text{the example with the largest loss}'}
prompt: |
  A logistic regression with no bias term has $P(y = 1 \mid x) = \sigma(w \cdot x)$, with $w = (<< w >>)$.
  << table([X, y], concat("example", range(1, 4)), ["$x$", "$y$"]) >>
parts:
  probabilities: {kind: matrix, ask: Give $P(y = 1 \mid x)$ for each example., answer: p, decimals: 3}
  loss: {kind: number, ask: 'What is the mean cross-entropy loss, in natural logarithms?', answer: L, abs_tol: 0.01}
  worst:
    kind: choice
    ask: Which example has the largest loss?
    answer: worst
    shuffle: false
    options: [{value: 1, text: Example 1}, {value: 2, text: Example 2}, {value: 3, text: Example 3}]
solution: Each example costs the negative logarithm of the probability that the model gives to its true label.
examples:
  - with: {X: '[[-2, 2], [1, 2], [1, -2]]', y: '[0, 1, 0]', w: '[1, -0.5]'}
    expect: {probabilities: '[0.04743, 0.5, 0.8808]', loss: 0.95622, worst: 3}
