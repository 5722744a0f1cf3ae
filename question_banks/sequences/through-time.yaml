title: Backpropagation through time
tags: [sequences, derivation, backpropagation]
params: {T: 'integer(3, 5)'}
symbols: {W: 'matrix(d, d)', h0: vector(d), g: vector(d)}
steps:
  back: transpose(W)^T @ g
  G: diff(dot(g, W @ (W @ h0)), W)
labels: {back: '\nabla_{h_0} L', G: \nabla_W L}
prompt: |
  A linear recurrent network with no inputs computes $h_t = W h_{t-1}$ from the initial state $h_0$. The loss $L$ depends only on the last
  state, and the vector $g$ is its gradient with respect to that state.
parts:
  state: {kind: formula, ask: The last state is $h_<< T >>$. Give the gradient of $L$ with respect to $h_0$., answer: back}
  weights: {kind: formula, ask: 'Now the last state is $h_2$. Give the gradient of $L$ with respect to $W$, without using $h_1$.', answer: G, points: 2}
mistakes:
  not_transposed: {set: {back: W^T @ g}, say: The gradient goes back through the transpose of $W$.}
  one_step: {set: {back: transpose(W) @ g}, say: Every time step multiplies the gradient again.}
solution: Each step back multiplies by $W^\top$, which is why gradients vanish or explode over long sequences. $W$ is used at both steps, so its gradient has a term for each.
