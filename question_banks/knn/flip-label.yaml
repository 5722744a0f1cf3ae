title: One point that changes the nearest neighbour
tags: [knn, example]
params:
  pts: points(6, 0, 8)
  X: pts[:3]
  Q: pts[3:]
  place: floor((Q[0] + Q[1]) / 2) + integers(2, 0, 1)
where:
  - min(reach) >= 4 and place not in pts
  - sign(reach - sum((Q - [place]) * (Q - [place]), axis=1)) == [1, 1, -1]
  # Standing on a query point must not be enough.
  - not any([(norm(Q - [spot], axis=1)^2 < reach) == [true, true, false] for spot in [Q[0], Q[1]]])
steps:
  reach: '[min([dot(x - q, x - q) for x in X]) for q in Q]'
labels: {reach: off}
prompt: |
  A 1-NN classifier with Euclidean distance has the training points << X >>, all labelled negative. The query points
  are $A = (<< Q[0] >>)$, $B = (<< Q[1] >>)$ and $C = (<< Q[2] >>)$.

  << plot_scatter(pts, ["train", "train", "train", "A", "B", "C"], named=false, limits=[0, 8]) >>
parts:
  point:
    kind: matrix
    ask: Give one new positive training point that changes the predictions for $A$ and $B$ to positive, and leaves $C$ negative. Avoid ties in distance.
    answer: place
    accept: all([side * (dot(response - q, response - q) - squared) < 0 for q, squared, side in zip(Q, reach, [1, 1, -1])])
    draw: points
solution: The squared distances from $A$, $B$ and $C$ to their nearest training points are << reach >>. The new point must be nearer than that to $A$ and to $B$, and farther from $C$.
