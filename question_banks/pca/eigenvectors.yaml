title: Components from a covariance matrix
tags: [pca, linear-algebra]
params:
  u: choice([1, 1], [1, -1], [1, 2], [2, 1], [1, -2], [2, -1], [1, 3], [3, -1])
  a: integer(1, 3)
  b: integer(1, 6)
  S: a * outer(u, u) + b * identity(2)
steps:
  T: S[0][0] + S[1][1]
  D: det(S)
  lambda: (T + [1, -1] * sqrt(T^2 - 4 * D)) / 2
  v: '[S[0][1], lambda[0] - S[0][0]]'
  lost: lambda[1]
labels: {S: \Sigma, T: T, lost: \lambda_2}
prompt: Some centred data have the covariance matrix $\Sigma = << matrix(S) >>$, found by dividing by the number of points.
parts:
  eigenvalues: {kind: matrix, ask: 'What are the variances along the two principal components, the larger first?', answer: lambda}
  direction: {kind: matrix, ask: Give a vector along the first principal component., answer: v, up_to: scale}
  lost: {kind: number, ask: Each point is replaced by its projection on that component. What is the mean squared reconstruction error?, answer: lost}
mistakes:
  second_component: {set: {v: '[S[0][1], lambda[1] - S[0][0]]'}, say: That direction has the smaller variance.}
  variance_kept: {set: {lost: 'lambda[0]'}, say: That is the variance that is kept.}
solution: |
  The eigenvalues add to the trace $T$ and multiply to the determinant $D$. The first row of $(\Sigma - \lambda_1 I)\,v = 0$
  gives the direction, and the error of the projection is the variance that is dropped.
examples:
  - with: {S: '[[22, -6], [-6, 6]]'}
    expect: {eigenvalues: '[24, 4]', direction: '[-6, 2]', lost: 4}
