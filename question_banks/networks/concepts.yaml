title: What depth and initialization do
tags: [networks, poll]
prompt: Which statements about fully connected networks are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: 'With identity activations, a network of any depth computes only affine functions.', correct: true, group: linear}
      - {text: 'With identity activations, a deep enough network can compute XOR.', group: linear, say: Affine maps compose to an affine map.}
      - {text: 'Hidden units with equal biases, incoming weights and outgoing weights always get equal gradients.', correct: true, group: start}
      - {text: Initializing every weight to zero works as well as random initialization., group: start, say: The hidden units would never come to differ.}
      - {text: Backpropagation costs about as much as a few forward passes., correct: true, group: cost}
      - {text: Backpropagation needs one forward pass for each of the weights., group: cost, say: That is the cost of finite differences.}
      - {text: 'With a hidden layer, the loss is in general not convex.', correct: true, group: convex}
      - {text: 'With a hidden layer, the loss has a unique minimizer.', group: convex, say: Swapping two hidden units gives another.}
      - {text: A ReLU unit whose input is negative passes back no gradient., correct: true, group: relu}
      - {text: A ReLU unit whose input is positive shrinks the gradient., group: relu, say: Its slope is then 1.}
solution: |
  Only a nonlinear activation makes depth useful. Hidden units are interchangeable, so the loss is not convex and their
  starting weights must differ. One backward pass finds every gradient. A ReLU's slope is 1 when on and 0 when off.
