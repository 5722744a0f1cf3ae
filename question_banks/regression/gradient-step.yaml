title: A step of gradient descent on squared error
tags: [regression, descent]
params:
  X: integer_matrix(2, 2, -2, 3)
  y: integers(2, -3, 5)
  w: integers(2, -2, 2)
  eta: choice(0.1, 0.05, 0.2)
where: [0 not in X @ w - y, det(X) != 0]
steps:
  J: mse(X, y, w)
  g: mse_gradient(X, y, w)
  updated: w - eta * g
labels: {g: \nabla J, updated: "w'"}
prompt: |
  A linear model with no intercept predicts $w \cdot x$. Its loss is $J(w) = \frac{1}{n}\sum_i (w \cdot x_i - y_i)^2$ over
  these $n = 2$ examples, and the current weights are $w = (<< w >>)$.
  << table([X, y], ["example", 1, 2], ["$x$", "$y$"]) >>
parts:
  loss: {kind: number, ask: What is $J(w)$?, answer: J, decimals: 1}
  gradient: {kind: matrix, ask: What is the gradient of $J$ at $w$?, answer: g}
  updated: {kind: matrix, ask: What is $w$ after one step of gradient descent with learning rate << eta >>?, answer: updated, decimals: 2}
mistakes:
  ascended: {set: {updated: w + eta * g}, say: Descent steps against the gradient.}
solution: The residuals give both the loss and the gradient. The step then moves against the gradient.
examples:
  - with: {X: '[[3, -1], [-1, 1]]', y: '[0, 0]', w: '[2, 0]', eta: 0.1}
    expect: {loss: 20, gradient: '[20, -8]', updated: '[0, 0.8]'}
