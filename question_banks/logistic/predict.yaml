title: From a score to a probability
tags: [logistic]
params:
  w: '[choice(-1.5, -1, -0.5, 0.5, 1, 1.5), choice(-1, -0.5, 0.5, 1)]'
  b: choice(-2, -1, 1, 2)
  x: integers(2, -2, 3)
where: 0 < abs(z) < 3.5
steps:
  z: dot(w, x) + b
  p: sigmoid(z)
  factor: exp(w[0])
labels: {p: P(y = 1 \mid x), factor: 'e^{w_1}'}
prompt: |
  A logistic regression has $P(y = 1 \mid x) = \sigma(w \cdot x + b)$, with $w = (<< w >>)$ and $b = << b >>$.
  Take $x = (<< x >>)$.
parts:
  score: {kind: number, ask: What are the log-odds of $y = 1$?, answer: z, decimals: 1}
  probability: {kind: number, ask: What is $P(y = 1 \mid x)$?, answer: p, decimals: 3}
  factor: {kind: number, ask: By what factor are the odds of $y = 1$ multiplied when the first feature increases by 1?, answer: factor, decimals: 2}
mistakes:
  bias_dropped: {set: {z: 'dot(w, x)'}, say: The score includes the bias.}
  sigmoid_sign: {set: {p: sigmoid(-z)}, say: That is the probability of $y = 0$.}
  log_odds: {set: {factor: 'w[0]'}, say: 'That is added to the log-odds, so the odds are multiplied by its exponential.'}
solution: The score is the log-odds. A feature that rises by 1 adds its weight to the score, wherever it starts.
examples:
  - with: {w: '[-1.5, 0.5]', b: 0, x: '[2, 0]'}
    expect: {score: -3, probability: 0.04743, factor: 0.22313}
