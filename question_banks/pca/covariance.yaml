title: A covariance matrix by hand
tags: [pca, linear-algebra]
params:
  gaps: integer_matrix(3, 2, -3, 3)
  middle: integers(2, 2, 6)
  X: '[middle + gap for gap in concat(gaps, [-sum(gaps)])]'
  u: choice([0.6, 0.8], [0.8, 0.6], [0.6, -0.8], [0.8, -0.6])
where: [len(distinct(X)) == 4, max(abs(sum(gaps))) <= 4, det(S) > 0]
steps:
  m: mean(X)
  S: covariance(X)
  variance: dot(u, S @ u)
labels: {m: '\bar{x}', S: \Sigma}
prompt: The data are the four points << X >>. For variances and covariances, divide by $n = 4$ and not by $n - 1$.
parts:
  mean: {kind: matrix, ask: What is the mean vector?, answer: m}
  covariance: {kind: matrix, ask: What is the covariance matrix?, answer: S, decimals: 2, points: 2}
  variance: {kind: number, ask: 'What is the variance of the points'' projections on the unit vector $u = (<< u >>)$?', answer: variance, decimals: 2}
mistakes:
  diagonal_only: {set: {variance: 'u[0]^2 * S[0][0] + u[1]^2 * S[1][1]'}, say: The covariance of the two features adds a term too.}
solution: Centre the points first. The variance along a unit vector $u$ is $u^\top \Sigma u$.
examples:
  - with: {X: '[[2, 3], [3, 7], [1, 6], [2, 0]]', u: '[0.8, 0.6]'}
    expect: {mean: '[2, 4]', covariance: '[[0.5, 0.25], [0.25, 7.5]]', variance: 3.26}
