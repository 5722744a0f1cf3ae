title: The order of a training step
tags: [networks, backpropagation]
prompt: A network with one hidden layer takes a step of gradient descent on one example, by backpropagation.
parts:
  order:
    kind: ordering
    ask: Put the stages in the order in which they happen.
    items:
      - Compute the activations of the units in the hidden layer.
      - Compute the output and the loss.
      - Compute the gradient of the loss with respect to the output.
      - Compute the gradient with respect to the hidden units.
      - Update the weights that lead into the hidden layer.
solution: Values flow forwards and gradients flow backwards, each stage using the one before it.
