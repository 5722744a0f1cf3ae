title: Choosing a setting by cross-validation
tags: [evaluation, validation]
params:
  errors: integer_matrix(3, 4, 2, 12)
  size: choice(25, 50)
steps:
  n: 4 * size
  rates: '[sum(row) / n for row in errors]'
  best: argmin(rates)
  trained: 3 * size
labels: {best: off, n: off}
prompt: |
  Three hyperparameter settings of a model are compared by 4-fold cross-validation on << n >> examples, in folds of equal size. The table
  gives the number of errors on each held-out fold.
  << table(errors, ["setting", "fold 1", "fold 2", "fold 3", "fold 4"], ["P", "Q", "R"]) >>
parts:
  trained: {kind: number, ask: 'Twelve models are trained, one for each setting and fold. On how many examples is each trained?', answer: trained}
  rates: {kind: matrix, ask: 'What are the cross-validation error rates of P, Q and R?', answer: rates, decimals: 3}
  best:
    kind: choice
    ask: Which setting does cross-validation choose?
    answer: best
    shuffle: false
    options: [{value: 0, text: Setting P}, {value: 1, text: Setting Q}, {value: 2, text: Setting R}]
mistakes:
  best_fold: {set: {rates: '[min(row) / size for row in errors]'}, say: 'Average over all the folds, not the best one.'}
  one_fold: {set: {trained: size}, say: 'One fold is held out, and the model is trained on the rest.'}
solution: Every example is held out exactly once, so a setting's rate is its total errors over all << n >> examples. The lowest wins.
examples:
  - with: {errors: '[[3, 12, 7, 10], [3, 8, 9, 7], [3, 5, 8, 8]]', size: 25}
    expect: {trained: 75, rates: '[0.32, 0.27, 0.24]', best: 2}
