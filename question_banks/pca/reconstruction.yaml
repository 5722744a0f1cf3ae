title: Projecting a point and reconstructing it
tags: [pca]
params:
  u: choice([0.6, 0.8], [0.8, 0.6], [0.6, -0.8], [0.8, -0.6])
  mu: integers(2, 1, 5)
  x: mu + [choice(-4, -2, -1, 1, 3, 5), choice(-5, -3, -1, 2, 4)]
where: z != 0 and error > 0.1
steps:
  z: dot(u, x - mu)
  x_hat: mu + z * u
  error: dot(x - x_hat, x - x_hat)
prompt: |
  PCA on some data finds the mean $\mu = (<< mu >>)$ and the first principal component $u = (<< u >>)$. Only that component is kept.
  A new point is $x = (<< x >>)$.
parts:
  score: {kind: number, ask: 'What is its coordinate along $u$, after centring?', answer: z, decimals: 2}
  reconstruction: {kind: matrix, ask: 'What is its reconstruction $\hat x$, in the original coordinates?', answer: x_hat, decimals: 2}
  error: {kind: number, ask: What is the squared reconstruction error $\lVert x - \hat x \rVert^2$?, answer: error, decimals: 2}
mistakes:
  not_centred: {set: {z: 'dot(u, x)'}, say: Subtract the mean first.}
  mean_not_restored: {set: {x_hat: z * u}, say: Add the mean back.}
solution: Centre, project, and then undo both. What is lost is the part of $x - \mu$ that is perpendicular to $u$.
examples:
  - with: {u: '[0.6, 0.8]', mu: '[1, 3]', x: '[6, 5]'}
    expect: {score: 4.6, reconstruction: '[3.76, 6.68]', error: 7.84}
