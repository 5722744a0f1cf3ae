title: The first principal component
tags: [pca, figure]
params:
  u: choice([1, 1], [1, -1], [1, 2], [2, 1], [1, -2], [2, -1])
  reach: integer(2, 3)
  middle: integers(2, -2, 3)
  X: shuffled([middle + a * u + b * [u[1], -u[0]] for a, b in [[reach, 0], [-reach, 0], [0, 1], [0, -1], [0, 0]]])
steps:
  v: principal_component(X)
  share: explained_variance(X)[0]
prompt: |
  The data are the points << X >>. Centre them, and then apply PCA.

  << plot_scatter(X, named=false) >>
parts:
  direction: {kind: matrix, ask: Give the first principal component as a unit vector., answer: v, up_to: sign, decimals: 2, points: 2}
  share: {kind: number, ask: What fraction of the total variance does it explain?, answer: share, decimals: 2}
solution: The centred points lie on two perpendicular lines, which are therefore the components. The first explains $\lambda_1 / (\lambda_1 + \lambda_2)$ of the variance.
examples:
  - with: {X: '[[-2, 0], [-5, 6], [-4, -1], [1, -6], [0, 1]]'}
    expect: {direction: '[0.44721, -0.89443]', share: 0.9}
