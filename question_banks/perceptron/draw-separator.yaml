title: Find a separating line
tags: [perceptron, example]
params:
  w: '[choice(-3, -2, -1, 1, 2, 3), choice(-2, -1, 1, 2)]'
  b: choice(-4, -3, 3, 4)
  X: points(7, -4, 4)
  y: sign(X @ w + b)
where: [0 not in y, abs(sum(y)) == 1, not all(y * (X @ w) > 0)]
steps: {line: 'concat(w, b)'}
labels: {line: off}
prompt: |
  These points have whole-number coordinates, and the labels $+1$ and $-1$.

  << plot_scatter(X, y, limits=[-4, 4]) >>
parts:
  line:
    kind: matrix
    ask: Give $(w_1, w_2, b)$ such that $w \cdot x + b$ is positive at every point labelled $+$, and negative at every point labelled $-$.
    answer: line
    accept: all(y * (X @ response[0:2] + response[2]) > 0)
    draw: line
solution: |
  Draw any line between the classes. Take $w$ perpendicular to it and pointing to the positive side, and choose $b$ so that a point on the line scores 0.

  << plot_scatter(X, y, boundary=line, limits=[-4, 4]) >>
