title: Backpropagation through a hidden layer, in matrix form
tags: [networks, derivation, backpropagation]
params: {is_tanh: 'choice(true, false)'}
symbols: {r: [-3, 3], v: vector(m), h: 'vector(m, "fractions")', x: vector(d)}
steps:
  Gv: r * h
  delta: r * v * (1 - h * h if is_tanh else h * (1 - h))
  GW: outer(delta, x)
labels: {Gv: \nabla_v L, delta: \nabla_z L, GW: \nabla_W L}
prompt: |
  A network computes $z = Wx$, then $h$ as the << "tanh" if is_tanh else "sigmoid" >> of each entry of $z$, and then $\hat y = v^\top h$. The
  matrix $W$ is $m \times d$. The loss is $L = \frac{1}{2} r^2$, where $r = \hat y - y$. Write your answers in terms of $r$ and $h$, and not of $z$.
parts:
  output: {kind: formula, ask: Give the gradient of $L$ with respect to $v$., answer: Gv}
  hidden: {kind: formula, ask: Give the gradient of $L$ with respect to $z$., answer: delta}
  weights: {kind: formula, ask: 'Give the gradient of $L$ with respect to $W$, as an $m \times d$ matrix.', answer: GW}
mistakes:
  slope_dropped: {set: {delta: r * v}, say: That is the gradient in $h$. Multiply each entry by the activation's derivative.}
  other_activation: {set: {delta: r * v * (h * (1 - h) if is_tanh else 1 - h * h)}, say: 'The sigmoid has the derivative $h (1 - h)$, and tanh has $1 - h^2$.'}
  weights_skipped: {set: {delta: r * (1 - h * h if is_tanh else h * (1 - h))}, say: The error reaches each hidden unit through its weight in $v$.}
solution: The gradient in $h$ is $r v$. The activation acts on each entry alone, so its derivative multiplies entry by entry. Then $W_{ij}$ gets $(\nabla_z L)_i\, x_j$.
