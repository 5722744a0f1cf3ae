title: What a bootstrap sample leaves out
tags: [ensembles, bagging]
params:
  n: integer(4, 20)
  trees: 50 * integer(1, 8)
steps:
  p: (1 - 1 / n)^n
  different: n * (1 - p)
  voters: trees * p
labels: {trees: B}
prompt: |
  Bagging trains << trees >> trees. Each gets its own bootstrap sample of << n >> examples, drawn uniformly with replacement from a
  training set of << n >>.
parts:
  missed: {kind: number, ask: What is the probability that a given example is missing from a given sample?, answer: p, decimals: 4}
  different: {kind: number, ask: What is the expected number of distinct examples in one sample?, answer: different, decimals: 1}
  voters: {kind: number, ask: What is the expected number of trees for which a given example is out of bag?, answer: voters, decimals: 1}
mistakes:
  one_draw: {set: {p: 1 - 1 / n}, say: The example must be missed by every one of the draws.}
  limit: {set: {p: 1 / e}, say: That is the limit for a large training set.}
  in_bag: {set: {voters: trees * (1 - p)}, say: The out-of-bag trees are those that did not see the example.}
solution: The draws are independent. An example's out-of-bag prediction uses the trees whose samples missed it.
examples:
  - with: {n: 6, trees: 300}
    expect: {missed: 0.3349, different: 3.99061, voters: 100.46939}
