title: Least squares with a weight for each example
tags: [regression, derivation]
params: {c: 'choice(1, 2)'}
symbols: {X: 'matrix(n, d)', R: 'matrix(n, n, "positive_definite")', y: vector(n), w: vector(d)}
steps:
  J: transpose(X @ w - y) @ R @ (X @ w - y) / c
  g: diff(J, w)
  w_hat: root(g, w)
labels: {g: \nabla J}
prompt: |
  The $n \times d$ matrix $X$ has one training example in each row, $y$ holds the $n$ targets, and $R$ is a symmetric positive
  definite $n \times n$ matrix of weights. Let $$J(w) = << J >>.$$ Assume that the columns of $X$ are linearly independent.
parts:
  gradient: {kind: formula, ask: Give the gradient of $J$ with respect to $w$., answer: g}
  minimizer: {kind: formula, ask: Give the $w$ that minimizes $J$., answer: w_hat}
mistakes:
  weights_dropped: {set: {J: norm(X @ w - y)^2 / c}, say: That is ordinary least squares. The matrix $R$ stays between the two factors.}
solution: Since $R$ is symmetric, the gradient of $r^\top R r$ in $r$ is $2Rr$. The chain rule through $r = Xw - y$ multiplies it by $X^\top$.
