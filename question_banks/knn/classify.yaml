title: Classifying a point by its neighbours
tags: [knn, figure]
params:
  pts: points(7, 0, 8)
  X: pts[:6]
  q: pts[6]
  y: shuffled([1, 1, 1, -1, -1, -1])
  luck: integer(1, 100)
# 1-NN usually agrees with 3-NN, so most such draws are passed over.
where: one != three or luck <= 33
steps:
  d: distances(X, q, "manhattan")
  one: knn(X, y, q, 1, "manhattan")
  three: knn(X, y, q, 3, "manhattan")
labels: {one: off, three: '\text{the label that 3-NN predicts}'}
prompt: |
  Six training points are labelled $+1$ or $-1$, drawn as $+$ and $-$, and the query point is $q = (<< q >>)$.
  Use Manhattan distance.

  << plot_scatter(X, y, query=q) >>
parts:
  distances: {kind: matrix, ask: 'Give the distances from $q$ to $x_1, \dots, x_6$.', answer: d}
  one: {kind: choice, ask: What does 1-NN predict for $q$?, answer: one, shuffle: false, options: [{value: 1, text: Positive}, {value: -1, text: Negative}]}
  three: {kind: choice, ask: What does 3-NN predict for $q$?, answer: three, shuffle: false, options: [{value: 1, text: Positive}, {value: -1, text: Negative}]}
solution: Manhattan distance adds the sizes of the two differences. The nearest point, or the nearest three, then vote.
examples:
  - with: {X: '[[3, 6], [8, 3], [8, 4], [7, 1], [5, 7], [2, 5]]', q: '[6, 1]', y: '[1, -1, 1, 1, -1, -1]'}
    expect: {distances: '[8, 4, 5, 1, 7, 8]', one: 1, three: 1}
