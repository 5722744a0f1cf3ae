title: Deriving kernel ridge regression
tags: [kernels, derivation]
params: {c: 'choice(1, 2)'}
symbols: {K: 'matrix(n, n, "positive_definite")', y: vector(n), alpha: vector(n), lambda: [0.1, 5]}
steps:
  J: (norm(K @ alpha - y)^2 + lambda * transpose(alpha) @ K @ alpha) / c
  g: diff(J, alpha)
  alpha_hat: root(g, alpha, inverse(K + lambda * identity(n)) @ y)
labels: {g: \nabla J}
prompt: |
  The rows of $\Phi$ are the feature vectors of $n$ examples, and the kernel matrix $K = \Phi \Phi^\top$ is invertible. Ridge regression minimizes
  $<< "\frac{1}{2}" if c == 2 else "" >>\left(\lVert \Phi w - y \rVert^2 + \lambda \lVert w \rVert^2\right)$. Substitute $w = \Phi^\top \alpha$. Type a vector's length as `norm(r)` or `||r||`.
parts:
  objective: {kind: formula, ask: 'Give the objective $J(\alpha)$, without using $\Phi$.', answer: J}
  gradient: {kind: formula, ask: Give the gradient of $J$ with respect to $\alpha$., answer: g}
  minimizer: {kind: formula, ask: Give the $\alpha$ that minimizes $J$., answer: alpha_hat}
mistakes:
  penalty_on_alpha: {set: {J: (norm(K @ alpha - y)^2 + lambda * norm(alpha)^2) / c}, say: 'The penalty is $\lVert w \rVert^2 = \alpha^\top K \alpha$, not $\lVert \alpha \rVert^2$.'}
solution: The gradient is a multiple of $K \left((K + \lambda I) \alpha - y\right)$. The features never appear, so they may be infinitely many.
