title: The order of a training step
tags: [networks, backpropagation]
prompt: A network with one hidden layer takes a step of gradient descent on one example, by backpropagation.
parts:
  order:
    kind: ordering
    ask: Put the stages in the order in which they happen.
    items:
      - Compute the hidden units' activations.
      - Compute the output and the loss.
      - Find the loss's gradient at the output.
      - Find the loss's gradient at the hidden units.
      - Update the weights into the hidden layer.
solution: Values flow forwards and gradients flow backwards, each stage using the one before it.
