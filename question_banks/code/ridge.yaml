title: Ridge regression in code
tags: [code, regression, regularization]
params:
  n: integer(4, 7)
  d: integer(2, 3)
  X: integer_matrix(n, d, -30, 30) / 10
  y: integers(n, -50, 50) / 10
  lam: choice(0.5, 1.5, 2.5, 4)
steps:
  penalty: lam * identity(d)
  w: inverse(X.T @ X + penalty) @ (X.T @ y)
prompt: |
  Return the $w$ that minimizes $\lVert Xw - y \rVert^2 + \lambda \lVert w \rVert^2$, where $\lambda$ is `lam`. There
  is no intercept.
parts:
  code: {kind: code, function: ridge, inputs: [X, y, lam], answer: w}
mistakes:
  no_penalty:
    set: {penalty: 0 * identity(d)}
    say: That is the least-squares fit, with no penalty.
  added_everywhere:
    set: {penalty: lam}
    say: Add $\lambda$ to the diagonal alone, with an identity matrix.
  scaled_by_n:
    set: {penalty: n * lam * identity(d)}
    say: The penalty is added to the sum of squares, and not to their mean.
solution: |
  Setting the gradient to zero gives $(X^\top X + \lambda I)\,w = X^\top y$. Solve it with `np.linalg.solve`.
