title: Deriving ridge regression
tags: [regression, derivation, regularization]
params: {a: 'choice(1, 2)', b: 'choice(1, 2)'}
symbols: {X: 'matrix(n, d)', y: vector(n), w: vector(d), lambda: [0.1, 5]}
steps:
  J: norm(X @ w - y)^2 / a + lambda / b * norm(w)^2
  g: diff(J, w)
  w_hat: root(g, w)
labels: {g: \nabla J}
prompt: |
  The $n \times d$ matrix $X$ has one training example in each row, and the vector $y$ holds the $n$ targets. For $\lambda > 0$,
  ridge regression minimizes $$J(w) = << J >>.$$
parts:
  gradient: {kind: formula, ask: Give the gradient of $J$ with respect to $w$., answer: g}
  minimizer: {kind: formula, ask: Give the $w$ that minimizes $J$., answer: w_hat}
solution: Set the gradient to zero and collect the terms in $w$. The penalty adds a multiple of $I$ to $X^\top X$, which makes it invertible.
