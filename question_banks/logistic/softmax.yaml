title: Softmax and its loss
tags: [logistic, softmax]
params:
  z: distinct_integers(3, -1, 3) / choice(1, 2)
  k: integer(1, 3)
steps:
  p: softmax(z)
  L: -ln(p[k - 1])
  g: p - identity(3)[k - 1]
labels: {g: \nabla_z L}
prompt: |
  A softmax classifier gives the logits $z = (<< z >>)$ to classes 1, 2 and 3. The true class is << k >>, and the loss is
  the cross-entropy in natural logarithms.
parts:
  probabilities: {kind: matrix, ask: What are the three class probabilities?, answer: p, decimals: 3}
  loss: {kind: number, ask: What is the loss?, answer: L, decimals: 2}
  gradient: {kind: matrix, ask: What is the gradient of the loss with respect to $z$?, answer: g, decimals: 3}
mistakes:
  sigmoids: {set: {p: sigmoid(z)}, say: Softmax divides each exponential by the sum of all three.}
  log_base_2: {set: {L: '-log2(p[k - 1])'}, say: The logarithm is natural here.}
  sign_flipped: {set: {g: 'identity(3)[k - 1] - p'}, say: Raising the true class's score lowers the loss.}
solution: Softmax gives $p_k = e^{z_k} / \sum_j e^{z_j}$. Only the true class's probability enters the loss. The gradient is the probabilities, less 1 at the true class.
examples:
  - with: {z: '[1.5, 0.5, -0.5]', k: 2}
    expect: {probabilities: '[0.66524, 0.24473, 0.09003]', loss: 1.40761, gradient: '[0.66524, -0.75527, 0.09003]'}
