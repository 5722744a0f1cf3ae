title: Deriving the gradients of softmax regression
tags: [logistic, derivation, softmax]
params: {T: 'integer(2, 5)'}
symbols: {p: 'vector(k, "probabilities")', y: 'vector(k, "one_hot")', x: vector(d), W: 'matrix(k, d)'}
steps:
  g: (p - y) / T
  G: outer(g, x)
  back: transpose(W) @ g
labels: {g: \nabla_z L, G: \nabla_W L, back: \nabla_x L}
prompt: |
  A classifier computes the logits $z = Wx$, where $W$ is $k \times d$, and then the probabilities $p = \operatorname{softmax}(z / << T >>)$.
  The label $y$ is a one-hot vector, and the loss is $L = -\sum_j y_j \ln p_j$. Write your answers in terms of $p$, and not of $z$.
parts:
  logits: {kind: formula, ask: Give the gradient of $L$ with respect to $z$., answer: g}
  weights: {kind: formula, ask: 'Give the gradient of $L$ with respect to $W$, as a $k \times d$ matrix.', answer: G}
  inputs: {kind: formula, ask: Give the gradient of $L$ with respect to $x$., answer: back}
mistakes:
  negated: {set: {g: (y - p) / T}, say: Raising the true class's logit lowers the loss.}
  temperature_dropped: {set: {g: p - y}, say: The chain rule also divides by the temperature.}
  transpose_lost: {set: {back: W @ g}, say: The gradient goes back through the transpose of $W$.}
solution: With $u = z / << T >>$, the loss is $\ln \sum_j e^{u_j} - y^\top u$, whose gradient in $u$ is $p - y$. The rest is the chain rule through $z = Wx$.
