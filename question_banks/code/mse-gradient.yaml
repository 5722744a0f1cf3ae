title: The gradient of the squared error in code
tags: [code, regression, gradient]
params:
  n: integer(3, 6)
  X: integer_matrix(n, 2, -30, 30) / 10
  y: integers(n, -50, 50) / 10
  w: integers(2, -20, 20) / 10
steps:
  residuals: X @ w - y
  g: 2 / n * transpose(X) @ residuals
prompt: |
  Return the gradient in $w$ of the mean squared error $\frac{1}{n}\sum_i (w \cdot x_i - y_i)^2$, where the $x_i$ are
  the rows of `X`.
parts:
  code: {kind: code, function: mse_gradient, inputs: [X, y, w], answer: g}
mistakes:
  no_mean:
    set: {g: 2 * transpose(X) @ residuals}
    say: Divide by the number of examples.
  two_dropped:
    set: {g: transpose(X) @ residuals / n}
    say: The square brings down a factor 2.
  sign_flipped:
    set: {residuals: y - X @ w}
    say: That points downhill. The gradient points uphill.
solution: |
  The gradient is $\frac{2}{n} X^\top (Xw - y)$.
