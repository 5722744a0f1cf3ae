title: The first batch step from zero weights
tags: [logistic, descent]
params:
  X: points(4, -3, 4)
  y: shuffled([0, 1, integer(0, 1), integer(0, 1)])
  eta: choice(2, 4, 8)
where: 0 not in g
steps:
  g: logistic_gradient(X, y, [0, 0])
  w: -eta * g
  right: count(sign(X @ w) - (2 * y - 1), 0)
labels: {g: \nabla L, right: '\text{examples right}'}
prompt: |
  A logistic regression with no bias term starts at $w = (0, 0)$. Its loss $L$ is the mean cross-entropy of these four
  examples, in natural logarithms.
  << table([X, y], concat("example", range(1, 5)), ["$x$", "$y$"]) >>
parts:
  gradient: {kind: matrix, ask: What is the gradient of $L$ with respect to $w$ at the start?, answer: g, decimals: 3}
  weights: {kind: matrix, ask: What is $w$ after one step of gradient descent with learning rate << eta >>?, answer: w, decimals: 2}
  right: {kind: number, ask: For how many examples does the model then give the true label a probability above 0.5?, answer: right}
solution: |
  At zero weights every probability is $\frac{1}{2}$, so each example's error is $\pm\frac{1}{2}$. After the step the scores are
  $(<< X @ w >>)$. A label of 1 needs a positive score, and a label of 0 a negative one.
examples:
  - with: {X: '[[-1, 4], [-2, 1], [4, 4], [-3, 2]]', y: '[1, 1, 0, 1]', eta: 8}
    expect: {gradient: '[1.25, -0.375]', weights: '[-10, 3]', right: 4}
