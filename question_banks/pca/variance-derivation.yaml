title: Why the first component is an eigenvector
tags: [pca, derivation]
symbols: {X: 'matrix(n, d)', u: vector(d), lambda: [0.1, 5]}
steps:
  V: norm(X @ u)^2 / n
  g: diff(V - lambda * (dot(u, u) - 1), u)
labels: {V: V(u), g: \nabla_u L}
prompt: The $n \times d$ matrix $X$ has one example in each row, and each of its columns has mean 0. Variances divide by $n$.
parts:
  variance: {kind: formula, ask: Give the variance $V(u)$ of the $n$ numbers $u^\top x_i$., answer: V}
  gradient: {kind: formula, ask: 'PCA maximizes $V(u)$ subject to $u^\top u = 1$. Give the gradient of the Lagrangian $L = V(u) - \lambda (u^\top u - 1)$ with respect to $u$.', answer: g}
  meaning:
    kind: choice
    ask: At a unit vector $u$ where that gradient is zero, what is $V(u)$?
    options: [{text: $\lambda$, correct: true}, {text: $\lambda^2$}, {text: $\lambda / n$}, {text: $2 \lambda$}]
mistakes:
  not_averaged: {set: {V: norm(X @ u)^2}, say: A variance divides by the number of examples.}
solution: A zero gradient means $S u = \lambda u$ for the covariance matrix $S = X^\top X / n$. Then $V(u) = u^\top S u = \lambda$, so the largest eigenvalue is the best.
