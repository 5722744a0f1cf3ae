title: The gradient and Hessian of penalized logistic regression
tags: [logistic, derivation, regularization]
params: {c: 'choice(1, 2)'}
symbols: {X: 'matrix(n, d)', y: 'vector(n, "bits")', w: vector(d), lambda: [0.1, 5]}
steps:
  p: sigmoid(X @ w)
  g: transpose(X) @ (p - y) + 2 / c * lambda * w
  H: diff(g, w)
labels: {g: \nabla J, H: \nabla^2 J}
prompt: |
  The $n \times d$ matrix $X$ has one example in each row, and $y$ holds their labels, each 0 or 1. With the sigmoid applied to each entry,
  $\sigma(Xw)$ is the vector of predicted probabilities. $J(w)$ is the sum of the $n$ cross-entropy losses, plus
  $<< lambda / c * norm(w)^2 >>$. Type $\sigma$ as `sigmoid`, and use `diag(v)` for the diagonal matrix of a vector $v$.
parts:
  gradient: {kind: formula, ask: Give the gradient of $J$ with respect to $w$., answer: g}
  hessian: {kind: formula, ask: Give the Hessian of $J$., answer: H, points: 2}
mistakes:
  negated: {set: {g: transpose(X) @ (y - p) + 2 / c * lambda * w}, say: Each example's error is its probability minus its label.}
  penalty_dropped: {set: {g: transpose(X) @ (p - y)}, say: The penalty adds to the gradient.}
  penalty_factor: {set: {g: transpose(X) @ (p - y) + c * lambda * w}, say: The gradient of $\lVert w \rVert^2$ is $2w$.}
solution: Example $i$ adds $(p_i - y_i) x_i$ to the gradient, and $p_i (1 - p_i) x_i x_i^\top$ to the Hessian. The Hessian is positive definite, so $J$ has one minimum.
examples:
  - expect: {gradient: 'diff(-dot(y, ln(p)) - dot(1 - y, ln(1 - p)) + lambda / c * norm(w)^2, w)'}
