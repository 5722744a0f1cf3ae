title: Activation functions and their slopes
tags: [networks]
prompt: Write $a$ for an activation's output at the input $z$, and $\sigma$ for the sigmoid.
parts:
  slopes:
    kind: matching
    ask: Match each activation with its derivative with respect to $z$.
    pick: 4
    pairs:
      - {left: Sigmoid, right: $a (1 - a)$}
      - {left: Tanh, right: $1 - a^2$}
      - {left: 'ReLU, for $z > 0$', right: $1$}
      - {left: 'ReLU, for $z < 0$', right: $0$}
      - {left: 'Softplus, $\ln(1 + e^z)$', right: $\sigma(z)$}
    extra: [$1 + a^2$]
  name:
    kind: word
    ask: 'Backpropagation through many sigmoid layers multiplies many small derivatives, so the first layers hardly learn. This is called the ____ gradient problem.'
    answer: [vanishing, vanishing gradient, vanishing gradients, vanishing gradient problem]
solution: |
  Tanh has the slope $1 - \tanh^2 z$, and softplus $e^z / (1 + e^z) = \sigma(z)$. The sigmoid's, $a (1 - a)$, is at most
  $\frac{1}{4}$, so gradients vanish with depth. An active ReLU passes them unchanged.
