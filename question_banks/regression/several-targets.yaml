title: Least squares with several targets
tags: [regression, derivation]
params: {c: 'choice(1, 2)'}
symbols: {X: 'matrix(n, d)', Y: 'matrix(n, k)', W: 'matrix(d, k)', lambda: [0.1, 5]}
steps:
  J: (norm(X @ W - Y)^2 + lambda * norm(W)^2) / c
  G: diff(J, W)
  W_hat: root(G, W, inverse(transpose(X) @ X + lambda * identity(d)) @ transpose(X) @ Y)
labels: {G: \nabla_W J}
prompt: |
  A linear model with the $d \times k$ weight matrix $W$ predicts $k$ targets at once. The inputs $X$ are $n \times d$ and the
  targets $Y$ are $n \times k$. For $\lambda > 0$, it minimizes $$J(W) = << J >>,$$ where $\lVert \cdot \rVert^2$ is the sum of a matrix's squared entries.
parts:
  gradient: {kind: formula, ask: 'Give the gradient of $J$ with respect to $W$, as a $d \times k$ matrix.', answer: G}
  minimizer: {kind: formula, ask: Give the $W$ that minimizes $J$., answer: W_hat}
solution: $J$ is a sum of $k$ separate ridge problems, one for each column of $W$, and all of them share the matrix $X^\top X + \lambda I$.
