title: Telling learning rates apart by their loss curves
tags: [regression, descent, figure]
params:
  names: shuffled(["I", "II", "III"])
  start: integer(4, 9)
  factors: '[decimal(0.94, 0.97, 0.01), decimal(0.5, 0.7, 0.1), decimal(1.04, 1.06, 0.01)]'
steps:
  curves: '[start * factor^range(9) for factor in factors]'
prompt: |
  Gradient descent is run three times from the same point on one convex quadratic loss, with three learning rates.

  << plot_curves(range(9), curves, names, "step", "loss") >>
parts:
  rates:
    kind: matching
    ask: Match each description of a learning rate with its loss curve.
    pairs:
      - {left: Too small, right: 'Curve << names[0] >>'}
      - {left: About right, right: 'Curve << names[1] >>'}
      - {left: Too large, right: 'Curve << names[2] >>'}
solution: A small learning rate makes slow, steady progress. Past a limit, each step overshoots by more than the last and the loss grows.
