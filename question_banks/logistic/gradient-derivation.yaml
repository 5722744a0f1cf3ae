title: Deriving the gradient of the logistic loss
tags: [logistic, derivation]
symbols: {w: vector(d), x: vector(d), y: 'scalar("bits")', eta: [0.1, 2]}
steps:
  p: sigmoid(dot(w, x))
  L: -y * ln(p) - (1 - y) * ln(1 - p)
  g: (p - y) * x
  updated: w - eta * g
labels: {g: \nabla L, updated: "w'"}
prompt: |
  Logistic regression has $P(y = 1 \mid x) = \sigma(w^\top x)$, where $\sigma$ is the sigmoid. One example has the features $x$
  and the label $y$, which is 0 or 1. Type $\sigma$ as `sigmoid`.
parts:
  loss: {kind: formula, ask: Give the negative log-likelihood $L(w)$ of this example., answer: L}
  gradient: {kind: formula, ask: Give the gradient of $L$ with respect to $w$., answer: g}
  updated: {kind: formula, ask: Give the weights after one step of gradient descent with learning rate $\eta$., answer: updated}
mistakes:
  zeros_dropped: {set: {L: -y * ln(p)}, say: An example with $y = 0$ has a loss too.}
  negated: {set: {g: (y - p) * x}, say: That is the gradient of the log-likelihood. The loss is its negative.}
  slope_kept: {set: {g: (p - y) * p * (1 - p) * x}, say: The sigmoid's derivative cancels against the logarithm's.}
  features_dropped: {set: {g: (p - y) * w}, say: The gradient of $w^\top x$ in $w$ is $x$.}
solution: With $p = \sigma(w^\top x)$, the loss has the derivative $(p - y) / (p (1 - p))$ in $p$. The sigmoid's derivative $p (1 - p)$ cancels that denominator.
examples:
  - expect: {gradient: 'diff(L, w)'}
