title: What depth and initialization do
tags: [networks, poll]
prompt: Which statements about fully connected networks are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: 'With identity activations, any depth computes an affine function.', correct: true, group: linear}
      - {text: 'With identity activations, enough depth can compute exclusive-or.', group: linear, say: Affine maps compose to an affine map.}
      - {text: Hidden units with the same bias and weights in and out get equal gradients., correct: true, group: start}
      - {text: Starting every weight at zero is as good as starting at random., group: start, say: The hidden units would never come to differ.}
      - {text: Backpropagation costs about as much as a few forward passes., correct: true, group: cost}
      - {text: Backpropagation needs one forward pass for each of the weights., group: cost, say: That is the cost of finite differences.}
      - {text: 'With a hidden layer, the loss is in general not convex.', correct: true, group: convex}
      - {text: 'With a hidden layer, the loss has just one minimizer.', group: convex, say: Swapping two hidden units gives another.}
      - {text: A ReLU that is off for an example passes back no gradient., correct: true, group: relu}
      - {text: A ReLU that is on for an example shrinks the gradient., group: relu, say: Its slope is then 1.}
solution: |
  Only a nonlinear activation makes depth useful. Hidden units are interchangeable, so the loss is not convex and their
  starting weights must differ. One backward pass finds every gradient. A ReLU's slope is 1 when on and 0 when off.
