title: Reading the trade-off curves
tags: [concepts, trade-off, figure]
params:
  names: shuffled(["I", "II", "III"])
  wanted: integer(0, 2)
  start: decimal(0.5, 0.8, 0.1)
  slope: decimal(0.06, 0.09, 0.01)
steps:
  dims: 2 * range(1, 9)
  training: start * exp(-dims / 4) + 0.02
  gaps: slope * sqrt(dims)
  asked: '["the training error", "the complexity term", "the bound on true error"][wanted]'
prompt: |
  A learner minimizes training error in each of several nested classes, on one training set. The figure shows the
  training error, the complexity term of the VC bound, and the bound on true error. Which curve is << asked >>?

  << plot_tradeoff(dims, training, gaps, names) >>
parts:
  curve:
    kind: choice
    shuffle: false
    options:
      - {text: Curve I, correct: 'names[wanted] == "I"'}
      - {text: Curve II, correct: 'names[wanted] == "II"'}
      - {text: Curve III, correct: 'names[wanted] == "III"'}
solution: |
  A larger class fits at least as well, so the falling curve, << names[0] >>, is the training error. The complexity term
  grows with the VC dimension, so it is curve << names[1] >>. Their sum, curve << names[2] >>, is the bound; it is lowest at
  a class of middling size.
examples:
  - with: {names: '["III", "I", "II"]', wanted: 1}
    expect: {curve: Curve I}
