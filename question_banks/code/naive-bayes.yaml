title: Estimating naive Bayes in code
tags: [code, bayes]
params:
  n: integer(5, 9)
  X: integer_matrix(n, 3, 0, 1)
  y: integers(n, 0, 1)
  alpha: choice(0.5, 1, 2)
where: 0 < sum(y) < n
steps:
  ones: '[sum(X[y == c], axis=0) for c in [0, 1]]'
  totals: '[count(y, c) + 2 * alpha for c in [0, 1]]'
  theta: '[(ones[c] + alpha) / totals[c] for c in [0, 1]]'
prompt: |
  The features `X` and the labels `y` are binary, and both classes occur. Return the matrix whose entry $(c, j)$
  estimates $P(x_j = 1 \mid y = c)$, after `alpha` is added to the count of each of the two values of a feature.
parts:
  code: {kind: code, function: fit_bernoulli, inputs: [X, y, alpha], answer: theta}
mistakes:
  one_alpha_below:
    set: {totals: '[count(y, c) + alpha for c in [0, 1]]'}
    say: A feature has two values, so the denominator grows by twice `alpha`.
  all_examples:
    set: {totals: '[n + 2 * alpha, n + 2 * alpha]'}
    say: Divide by the number of examples in the class, and not by all of them.
solution: |
  For a class with $n_c$ examples, of which $m$ have the feature, the estimate is $(m + \alpha)/(n_c + 2\alpha)$.
