title: The gradients of matrix factorization
tags: [recommenders, derivation]
params: {c: 'choice(1, 2)'}
symbols: {R: 'matrix(n, m)', U: 'matrix(n, k)', V: 'matrix(m, k)', lambda: [0.1, 5]}
steps:
  J: (norm(R - U @ transpose(V))^2 + lambda * norm(U)^2 + lambda * norm(V)^2) / c
  GU: diff(J, U)
  GV: diff(J, V)
  U_hat: root(GU, U, R @ V @ inverse(transpose(V) @ V + lambda * identity(k)))
labels: {GU: \nabla_U J, GV: \nabla_V J}
prompt: |
  All the ratings of $n$ users for $m$ items are in the $n \times m$ matrix $R$. It is factorized with $U$, which is $n \times k$, and $V$, which is
  $m \times k$, by minimizing $$J = << J >>,$$ where $\lVert \cdot \rVert^2$ is the sum of a matrix's squared entries.
parts:
  users: {kind: formula, ask: 'Give the gradient of $J$ with respect to $U$, as an $n \times k$ matrix.', answer: GU}
  items: {kind: formula, ask: 'Give the gradient of $J$ with respect to $V$, as an $m \times k$ matrix.', answer: GV}
  step: {kind: formula, ask: Alternating least squares holds $V$ fixed. Give the $U$ that then minimizes $J$., answer: U_hat}
solution: With $V$ fixed, each row of $U$ solves a ridge regression whose features are the rows of $V$. The inverse stands on the right because the unknowns are rows.
