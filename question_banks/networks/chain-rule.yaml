title: The chain rule through a sigmoid
tags: [networks, backpropagation]
params:
  u: choice(-1, -0.5, 0.5, 1)
  b: integer(-1, 1)
  v: choice(-3, -2, 2, 3)
  x: choice(-2, -1, 2)
  y: integer(-2, 3)
where: abs(u * x + b) <= 2 and abs(output - y) > 0.4
steps:
  net: network([[[u]], [[v]]], [[b], [0]], ["sigmoid", "identity"])
  output: forward(net, x)[0]
  dv: weight_gradient(net, x, y, "squared", 2)[0][0]
  du: weight_gradient(net, x, y, "squared", 1)[0][0]
labels: {output: \hat y, dv: \partial L / \partial v, du: \partial L / \partial u}
prompt: |
  A network computes the sigmoid $h = \sigma(u x + b)$ and then $\hat y = v h$, with $u = << u >>$, $b = << b >>$ and $v = << v >>$. Its loss is
  $L = \frac{1}{2}(\hat y - y)^2$. Take $x = << x >>$ and $y = << y >>$.
parts:
  output: {kind: number, ask: What is $\hat y$?, answer: output, abs_tol: 0.01}
  outer: {kind: number, ask: What is $\partial L / \partial v$?, answer: dv, abs_tol: 0.01}
  inner: {kind: number, ask: What is $\partial L / \partial u$?, answer: du, abs_tol: 0.01}
solution: |
  $\partial L / \partial v = (\hat y - y)\,h$. One layer further back, $\partial L / \partial u = (\hat y - y)\, v\, h (1 - h)\, x$.
examples:
  - with: {u: -0.5, b: 1, v: -3, x: -1, y: -1}
    expect: {output: -2.45272, outer: -1.18771, inner: -0.65001}
