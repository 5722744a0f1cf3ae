title: A gradient step of matrix factorization
tags: [recommenders, descent]
params: {u: 'distinct_integers(2, -1, 2)', v: 'distinct_integers(2, 1, 3)', r: 'integer(1, 5)', eta: 'choice(0.1, 0.2)', lam: 'choice(0.5, 1)'}
where: 0 not in u and u != v and 1 <= abs(r - dot(u, v)) <= 4 and 0 not in concat(moved[0] - u, moved[1] - v)
steps:
  prediction: dot(u, v)
  moved: factor_step(u, v, r, eta, lam)
labels: {moved: "(u', v')"}
prompt: |
  A user has the vector $u = (<< u >>)$, an item has the vector $v = (<< v >>)$, and the user gave the item the rating $r = << r >>$. The loss is
  $L = \frac{1}{2}(r - u \cdot v)^2 + \frac{\lambda}{2}\left(\lVert u \rVert^2 + \lVert v \rVert^2\right)$, with $\lambda = << lam >>$.
parts:
  prediction: {kind: number, ask: What rating does the model predict?, answer: prediction}
  moved: {kind: matrix, ask: 'Take one step of gradient descent with learning rate << eta >>, with both gradients computed at the current vectors. Give the new $u$ as the first row and the new $v$ as the second.', answer: moved, decimals: 2, points: 2}
solution: Each vector moves along the other in proportion to the error, and the penalty shrinks both.
