title: The gradient of a quadratic form
tags: [regression, derivation]
params: {a: 'choice(1, 2, 3)', c: 'choice(-3, -2, 2, 4)'}
symbols: {A: 'matrix(d, d)', x: vector(d), b: vector(d)}
steps:
  f: a * transpose(x) @ A @ x + c * dot(b, x)
  g: diff(f, x)
  H: diff(g, x)
labels: {g: \nabla f, H: \nabla^2 f}
prompt: Let $f(x) = << f >>$, where $x$ and $b$ are vectors of length $d$. The $d \times d$ matrix $A$ need not be symmetric.
parts:
  gradient: {kind: formula, ask: Give the gradient of $f$ with respect to $x$., answer: g}
  hessian: {kind: formula, ask: Give the Hessian of $f$., answer: H}
mistakes:
  symmetry_assumed: {set: {g: 2 * a * A @ x + c * b}, say: The gradient of $x^\top A x$ is $2Ax$ only if $A$ is symmetric.}
solution: $x$ appears twice in $x^\top A x$. By the product rule, one appearance gives $Ax$ and the other gives $A^\top x$.
