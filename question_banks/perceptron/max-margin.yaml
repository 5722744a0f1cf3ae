title: The widest margin, by eye
tags: [perceptron, margin, svm, figure]
params:
  u: choice([1, 0], [0, 1], [1, 1], [1, -1], [2, 1], [1, 2], [2, -1], [1, -2]) * choice(1, -1)
  middle: integers(2, -2, 2)
  # Each point's steps along u and across it. The first two are the support vectors.
  places: shuffled(concat([[1, 0], [-1, 0]], [[m, t] for m in [2, -2] for t in distinct_integers(2, -1, 1)]))
  X: '[middle + m * u + t * [u[1], -u[0]] for m, t in places]'
  y: sign(column(places, 0))
  k: choice(choice([i for i in range(6) if abs(places[i][0]) == 1], [i for i in range(6) if abs(places[i][0]) == 2]))
steps:
  v: max_margin(X, y)
  width: 1 / norm(v[:2])
  moves: k in support_vectors(X, y)
labels: {v: '(w_1, w_2, b)', width: \gamma = 1 / \lVert w \rVert}
prompt: |
  A hard-margin support vector machine is fitted to these points, whose coordinates are whole numbers. It minimizes
  $\lVert w \rVert$ subject to $y\,(w \cdot x + b) \ge 1$ for every point.

  << plot_scatter(X, y) >>
parts:
  weights: {kind: matrix, ask: 'What is $(w_1, w_2, b)$?', answer: v, decimals: 2, points: 2}
  margin: {kind: number, ask: What is the distance from the decision boundary to the nearest point?, answer: width, decimals: 2}
  moves: {kind: true_false, ask: 'True or false: the decision boundary would move if $x_<< k + 1 >>$ were removed.', answer: moves}
solution: |
  Here the boundary is the perpendicular bisector of the closest pair with opposite labels. Only those two points hold it
  in place. If $d$ leads from the negative one to the positive one, $w = 2d / (d \cdot d)$, and $b$ makes their midpoint score 0.

  << plot_scatter(X, y, boundary=v, margins=true) >>
examples:
  - with: {X: '[[3, 0], [1, 4], [2, 1], [1, 0], [2, 3], [3, 4]]', y: '[-1, 1, -1, -1, 1, 1]', k: 2}
    expect: {weights: '[0, 1, -2]', margin: 1, moves: true}
