title: The gradient through a residual block
tags: [deep, derivation, backpropagation]
symbols: {A: 'matrix(m, d)', B: 'matrix(d, m)', x: vector(d), g: vector(d), s: 'vector(m, "bits")'}
steps:
  plain: transpose(A) @ (s * (transpose(B) @ g))
  residual: g + plain
labels: {plain: '\nabla_x L \text{ (plain)}', residual: '\nabla_x L \text{ (residual)}'}
prompt: |
  Let $f(x) = B \operatorname{ReLU}(Ax)$, where $A$ is $m \times d$ and $B$ is $d \times m$. The vector $s$ has a 1 wherever $Ax$ is positive,
  and a 0 elsewhere. The vector $g$ is the gradient of the loss $L$ with respect to the block's output $y$.
parts:
  plain: {kind: formula, ask: A plain block has $y = f(x)$. Give the gradient of $L$ with respect to $x$., answer: plain}
  residual: {kind: formula, ask: A residual block has $y = x + f(x)$. Give the gradient of $L$ with respect to $x$., answer: residual}
mistakes:
  mask_dropped: {set: {plain: transpose(A) @ transpose(B) @ g}, say: A ReLU that is off passes back no gradient.}
  not_transposed: {set: {plain: B @ (s * (A @ g))}, say: 'The gradient goes back through the transposes, the last layer first.'}
  input_added: {set: {residual: x + plain}, say: 'The skip connection passes back $g$, not $x$.'}
solution: Go back through $B$, the ReLU and $A$ in turn. The skip connection adds $g$ unchanged, so the gradient survives even where $f$ passes back almost nothing.
