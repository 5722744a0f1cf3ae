title: A stochastic gradient step for logistic regression
tags: [logistic, descent]
params:
  x: '[1, choice(-2, -1, 2, 3), choice(-2, -1, 1, 2)]'
  y: integer(0, 1)
  w: integers(3, -2, 2) / 2
  eta: choice(0.5, 1, 2)
where: 0 < abs(dot(w, x)) <= 2
steps:
  p: sigmoid(dot(w, x))
  g: (p - y) * x
  updated: w - eta * g
labels: {g: \nabla L, updated: "w'"}
prompt: |
  A logistic regression has $p = P(y = 1 \mid x) = \sigma(w \cdot x)$, with $w = (<< w >>)$. Its loss on one example is
  $L = -y \ln p - (1 - y) \ln(1 - p)$. The next example has $x = (<< x >>)$ and $y = << y >>$.
parts:
  probability: {kind: number, ask: What is $p$?, answer: p, decimals: 3}
  gradient: {kind: matrix, ask: What is the gradient of $L$ with respect to $w$?, answer: g, decimals: 2}
  updated: {kind: matrix, ask: What is $w$ after one step of gradient descent with learning rate << eta >>?, answer: updated, decimals: 2}
mistakes:
  sign_flipped: {set: {g: (y - p) * x}, say: That is the gradient of the log-likelihood; the loss is its negative.}
  slope_kept: {set: {g: (p - y) * p * (1 - p) * x}, say: The sigmoid's slope cancels against the logarithm's.}
  ascended: {set: {updated: w + eta * g}, say: Descent steps against the gradient.}
solution: The score is $w \cdot x = << dot(w, x) >>$. The chain rule collapses to $(p - y)\,x$, so a confident mistake makes the largest step.
examples:
  - with: {x: '[1, -1, -1]', y: 1, w: '[-0.5, -0.5, 1]', eta: 2}
    expect: {probability: 0.26894, gradient: '[-0.73106, 0.73106, 0.73106]', updated: '[0.96212, -1.96212, -0.46212]'}
