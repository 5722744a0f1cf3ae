title: Naive Bayes from a table of examples
tags: [bayes]
params:
  X: integer_matrix(8, 2, 0, 1)
  y: sorted(concat(0, 0, 0, 1, 1, 1, integers(2, 0, 1)))
  x: integers(2, 0, 1)
where: 0 < plain < 1
steps:
  prior: mean(y)
  plain: naive_bayes(X, y, x, 0)[1]
  smoothed: naive_bayes(X, y, x, 1)[1]
labels: {prior: P(Y = 1), plain: P(Y = 1 \mid x), smoothed: 'P_\text{smoothed}(Y = 1 \mid x)'}
prompt: |
  A naive Bayes classifier is fitted to eight examples with the binary features $A$ and $B$. A new example has
  $A = << x[0] >>$ and $B = << x[1] >>$.
  << table(concat(transpose(X), [y]), concat("example", range(1, 9)), ["$A$", "$B$", "$Y$"]) >>
parts:
  prior: {kind: number, ask: What is the maximum-likelihood estimate of $P(Y = 1)$?, answer: prior, decimals: 3}
  plain: {kind: number, ask: 'With no smoothing, what is the posterior probability that $Y = 1$ for the new example?', answer: plain, decimals: 3}
  smoothed:
    kind: number
    ask: Now use Laplace smoothing, which adds 1 to the count of both values of each feature within each class. Do not smooth the prior. What is the posterior probability that $Y = 1$?
    answer: smoothed
    decimals: 3
solution: Multiply each class's prior by its likelihood of each feature, and then normalize.
examples:
  - with:
      X: '[[1, 0], [1, 0], [1, 1], [1, 0], [0, 1], [1, 0], [0, 1], [1, 0]]'
      y: '[0, 0, 0, 0, 1, 1, 1, 1]'
      x: '[1, 1]'
    expect: {prior: 0.5, plain: 0.5, smoothed: 0.47368}
