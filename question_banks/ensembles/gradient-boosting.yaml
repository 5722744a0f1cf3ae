title: One round of gradient boosting
tags: [ensembles, boosting]
params:
  gaps: integers(3, -5, 5)
  y: integer(8, 15) + concat(gaps, -sum(gaps))
  k: integer(1, 3)
  rate: choice(0.1, 0.2, 0.5)
where: ['sum(r[:k]) != 0', min(y) > 0]
steps:
  r: y - mean(y)
  leaves: '[mean(r[:k]), mean(r[k:])]'
  F: mean(y) + rate * leaves
prompt: |
  Gradient boosting with squared error starts by predicting the mean target everywhere. It then fits a regression stump to the residuals,
  splitting at $x = << k + 0.5 >>$, and adds its prediction times the learning rate << rate >>.
  << table([y], concat("$x$", range(1, 5)), ["$y$"]) >>
parts:
  residuals: {kind: matrix, ask: 'What are the four residuals before the stump is added, as target minus prediction?', answer: r}
  leaves: {kind: matrix, ask: 'What does the stump predict to the left and to the right of the split, before the learning rate is applied?', answer: leaves, decimals: 2}
  model: {kind: matrix, ask: What does the whole model then predict to the left and to the right of the split?, answer: F, decimals: 2}
mistakes:
  fitted_to_targets: {set: {leaves: '[mean(y[:k]), mean(y[k:])]'}, say: 'The stump is fitted to the residuals, not the targets.'}
  rate_dropped: {set: {F: mean(y) + leaves}, say: The stump is scaled by the learning rate.}
solution: The first prediction is << mean(y) >>. Under squared error, a leaf predicts the mean of the residuals that reach it.
examples:
  - with: {y: '[13, 14, 11, 10]', k: 3, rate: 0.5}
    expect: {residuals: '[1, 2, -1, -2]', leaves: '[0.66667, -2]', model: '[12.33333, 11]'}
