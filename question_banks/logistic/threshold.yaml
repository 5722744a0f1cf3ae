title: Where a logistic model reaches a probability
tags: [logistic, poll]
params:
  w: choice(0.2, 0.25, 0.4, 0.5, 0.8, 2)
  b: -integer(3, 9)
  p: choice(0.2, 0.25, 0.75, 0.8, 0.9)
steps:
  z: ln(p / (1 - p))
  x: (z - b) / w
prompt: |
  After $x$ hours of practice, the probability of passing a test is the sigmoid $\sigma(<< w >> x - << -b >>)$. At how many
  hours is the probability << percent(p) >>?
parts:
  hours: {kind: choice, answer: x, options: 4, range: [0, inf]}
mistakes:
  even_odds: {set: {z: 0}, say: That is where the chance is one half.}
  odds_inverted: {set: {z: ln((1 - p) / p)}, say: The odds are $p / (1 - p)$.}
  log_dropped: {set: {z: p / (1 - p)}, say: The score is the logarithm of the odds.}
  log_of_chance: {set: {z: ln(p)}, say: 'Take the logarithm of the odds, not of the chance.'}
  chance_as_score: {set: {z: p}, say: The chance is the sigmoid of the score.}
  log_base_2: {set: {z: log2(p / (1 - p))}, say: The logarithm is natural.}
  weight_multiplied: {set: {x: (z - b) * w}, say: Divide by the weight.}
  weight_dropped: {set: {x: z - b}, say: The score changes by the weight for each hour.}
  bias_not_divided: {set: {x: z / w - b}, say: Move the bias across before dividing by the weight.}
solution: Turn the chance into log-odds, and solve for $x$.
examples:
  - with: {w: 0.2, b: -5, p: 0.9}
    expect: {hours: 35.98612}
