title: Backpropagation through a linear layer
tags: [networks, derivation, backpropagation]
symbols: {W: 'matrix(m, d)', x: vector(d), b: vector(m), g: vector(m)}
steps:
  L: dot(g, W @ x + b)
  GW: diff(L, W)
  Gb: diff(L, b)
  Gx: diff(L, x)
labels: {L: off, GW: \nabla_W L, Gb: \nabla_b L, Gx: \nabla_x L}
prompt: |
  A layer computes $z = Wx + b$, where $W$ is $m \times d$. Backpropagation has already found the vector $g$, the gradient of the
  loss $L$ with respect to $z$.
parts:
  weights: {kind: formula, ask: 'Give the gradient of $L$ with respect to $W$, as an $m \times d$ matrix.', answer: GW}
  bias: {kind: formula, ask: Give the gradient of $L$ with respect to $b$., answer: Gb}
  inputs: {kind: formula, ask: Give the gradient of $L$ with respect to $x$., answer: Gx}
solution: $z_i = \sum_j W_{ij} x_j + b_i$, so $W_{ij}$ gets $g_i x_j$, $b_i$ gets $g_i$, and $x_j$ gets $\sum_i g_i W_{ij}$.
