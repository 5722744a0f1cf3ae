
params:
  n: integer(3, 6)
  X: integer_matrix(n, 2, -3, 3)
  y: integers(n, -5, 5)
  w: integers(2, -2, 2)
steps:
  residuals: X @ w - y
  g: 2 / n * transpose(X) @ residuals
where: norm(g) > 0
prompt: Write the gradient of the mean squared error.
parts:
  code: {kind: code, function: gradient, inputs: [X, y, w], answer: g, cases: 10, points: 10, seconds: 2}
mistakes:
  no_mean: {set: {g: 2 * transpose(X) @ residuals}, say: Divide by the number of examples., credit: 0.5}
