title: Deriving the normal equations
tags: [regression, derivation]
params: {halved: 'choice(true, false)', averaged: 'choice(true, false)'}
symbols: {X: 'matrix(n, d)', y: vector(n), w: vector(d)}
steps:
  J: norm(X @ w - y)^2 / ((2 if halved else 1) * (n if averaged else 1))
  g: diff(J, w)
  H: diff(g, w)
  w_hat: root(g, w)
labels: {g: \nabla J, H: \nabla^2 J}
prompt: |
  The $n \times d$ matrix $X$ has one training example in each row, and the vector $y$ holds the $n$ targets. Linear regression
  minimizes $$J(w) = << J >>.$$ Assume that $X^\top X$ is invertible.
parts:
  gradient: {kind: formula, ask: Give the gradient of $J$ with respect to $w$., answer: g}
  hessian: {kind: formula, ask: Give the Hessian of $J$., answer: H}
  minimizer: {kind: formula, ask: Give the $w$ that minimizes $J$., answer: w_hat}
solution: The gradient of $\lVert r \rVert^2$ in $r$ is $2r$, and the chain rule through $r = Xw - y$ multiplies it by $X^\top$. A zero gradient gives $X^\top X w = X^\top y$.
