title: The variance of an average of correlated trees
tags: [ensembles, bagging]
params:
  v: 4 * integer(1, 6)
  rho: decimal(0.1, 0.6, 0.1)
  B: choice(4, 5, 10, 20)
where: rho * B != 1
steps:
  independent: v / B
  limit: rho * v
  average: rho * v + (1 - rho) * v / B
labels: {v: \sigma^2, independent: 'V_\text{independent}', limit: V_\infty, average: V}
prompt: At some input, each tree of a forest makes a prediction with variance << v >>. The forest predicts the mean of << B >> trees.
parts:
  independent: {kind: number, ask: What would the variance of the forest's prediction be if the trees were independent?, answer: independent, decimals: 2}
  average: {kind: number, ask: In fact the predictions of every pair of trees have correlation << rho >>. What is the variance of the forest's prediction?, answer: average, decimals: 2}
  limit: {kind: number, ask: What does that variance tend to as more such trees are added?, answer: limit, decimals: 2}
mistakes:
  correlation_ignored: {set: {average: v / B, limit: 0}, say: The covariances between the trees do not average away.}
  divided_twice: {set: {independent: v / B^2}, say: 'The sum has $B$ times the variance, before it is divided by $B^2$.'}
solution: |
  The sum of $B$ trees has $B$ variances and $B(B - 1)$ covariances. More trees cannot lower the floor $\rho\sigma^2$, but
  less correlation does, which is why a random forest samples its features.
examples:
  - with: {v: 4, rho: 0.5, B: 4}
    expect: {independent: 1, average: 2.5, limit: 2}
