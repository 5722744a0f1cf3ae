title: The residuals of a least-squares line
tags: [regression, figure]
params:
  x: integer(0, 3) + integer(1, 2) * [0, 1, 2]
  y: integers(3, 0, 8)
  q: x[2] + integer(1, 3)
where: y[0] + y[2] != 2 * y[1]
steps:
  w: least_squares([[1, value] for value in x], y)
  residuals: y - (w[0] + w[1] * x)
  prediction: w[0] + w[1] * q
labels: {w: '(w_0, w_1)', residuals: y - \hat y, prediction: \hat y, q: x}
prompt: |
  A line $\hat y = w_0 + w_1 x$ is fitted by least squares to the three points << zip(x, y) >>.

  << plot_scatter(zip(x, y), named=false) >>
parts:
  weights: {kind: matrix, ask: 'What is $(w_0, w_1)$?', answer: w, decimals: 2, points: 2}
  residuals: {kind: matrix, ask: 'Give the residuals $y - \hat y$, from left to right.', answer: residuals, decimals: 2}
  prediction: {kind: number, ask: What does the line predict at $x = << q >>$?, answer: prediction, decimals: 2}
mistakes:
  sign_flipped: {set: {residuals: 'w[0] + w[1] * x - y'}, say: Subtract the prediction from the target.}
solution: With an intercept, the residuals of a least-squares fit sum to zero, which is a quick check.
examples:
  - with: {x: '[1, 3, 5]', y: '[1, 5, 8]', q: 8}
    expect: {weights: '[-0.58333, 1.75]', residuals: '[-0.16667, 0.33333, -0.16667]', prediction: 13.41667}
