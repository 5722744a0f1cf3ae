title: Backpropagation through a ReLU layer
tags: [networks, backpropagation]
params:
  W1: integer_matrix(2, 2, -1, 2)
  b1: integers(2, -1, 2)
  w2: '[choice(-2, -1, 2, 3), choice(-2, -1, 1, 2)]'
  x: '[choice(1, 2), choice(-1, 1, 3)]'
  y: integer(-3, 5)
where:
  - 0 < max(W1 @ x + b1) < 6 and 0 < L < 20
steps:
  net: network([W1, [w2]], [b1, [0]], ["relu", "identity"])
  L: network_loss(net, x, y, "squared")
  delta: bias_gradient(net, x, y, "squared", 1)
  G: outer(delta, x)
labels: {delta: \nabla_b L, G: \nabla_W L}
prompt: |
  A network computes $h = \operatorname{ReLU}(W x + b)$ and $\hat y = v \cdot h$. Its loss is $L = \frac{1}{2}(\hat y - y)^2$,
  the target is $y = << y >>$, and

  $$W = << matrix(W1) >>, \quad b = << vector(b1) >>,$$

  $$v = << vector(w2) >>, \quad x = << vector(x) >>.$$
parts:
  loss: {kind: number, ask: What is $L$?, answer: L, decimals: 1}
  biases: {kind: matrix, ask: What is the gradient of $L$ with respect to $b$?, answer: delta}
  weights: {kind: matrix, ask: 'What is the gradient of $L$ with respect to $W$? Give it in the same layout as $W$.', answer: G}
mistakes:
  transposed: {set: {G: 'outer(x, delta)'}, say: Row $i$ of the gradient belongs to hidden unit $i$.}
solution: Pass the error back through $v$, and stop it at any unit whose ReLU is off. A weight's gradient is its unit's error times its input.
examples:
  - with: {W1: '[[0, -1], [1, 0]]', b1: '[-1, -1]', w2: '[3, 1]', x: '[2, 3]', y: 3}
    expect: {loss: 2, biases: '[0, -2]', weights: '[[0, 0], [-4, -6]]'}
