title: Ridge regression with one weight
tags: [regression, regularization, poll]
params:
  x: sorted(distinct_integers(3, 1, 4))
  y: integers(3, 1, 9)
  lam: integer(3, 8)
steps:
  w: ridge(transpose([x]), y, lam)[0]
prompt: |
  The examples $(x, y)$ are << zip(x, y) >>. Which $w$ minimizes $\sum_i (w x_i - y_i)^2 + << lam >> w^2$?
parts:
  weight: {kind: choice, answer: w, options: 4, range: [0, 6]}
solution: Setting the derivative to zero gives $w = \sum_i x_i y_i / (\sum_i x_i^2 + \lambda)$, so the penalty $\lambda = << lam >>$ shrinks $w$.
examples:
  - with: {x: '[1, 3, 4]', y: '[1, 2, 1]', lam: 5}
    expect: {weight: 0.35484}
