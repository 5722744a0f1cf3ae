title: Add a point that no line can handle
tags: [perceptron, example]
params:
  X: points(3, -4, 4)
where: ['4 <= norm(X[0] - X[1])^2 <= 13', 'abs(det([X[0] - X[2], X[1] - X[2]])) >= 8', 'min(norm(X[0] - X[2]), norm(X[1] - X[2])) > 4', 'norm(X[0] + X[1]) > 5']
steps:
  a: X[0]
  b: X[1]
  p: X[2]
  middle: (a + b) / 2
labels: {a: off, b: off, p: off}
prompt: |
  The points << [a, b] >> are negative, and the point << [p] >> is positive.

  << plot_scatter(X, [-1, -1, 1], limits=[-5, 5]) >>
parts:
  point:
    kind: matrix
    ask: Give a second positive point, anywhere in the plane, for which no line has both positive points strictly on one side and both negative points strictly on the other.
    answer: middle
    accept: det([b - a, p - a]) * det([b - a, response - a]) <= 0 and det([response - p, a - p]) * det([response - p, b - p]) <= 0
    draw: points
solution: Two classes are linearly separable exactly when their convex hulls do not meet. So the segment between the two positive points must touch the segment between the two negative ones.
