title: The margin of a given line
tags: [perceptron, margin, figure]
params:
  w: choice([3, 4], [4, 3], [3, -4], [4, -3], [-3, 4], [-4, 3], [-3, -4], [-4, -3])
  b: integer(-5, 5)
  X: points(5, -4, 4)
  y: sign(X @ w + b)
  c: integer(2, 5)
where: [0 not in y, abs(sum(y)) == 1]
steps:
  functional: min(y * (X @ w + b))
  geometric: margin(X, y, concat(w, b))
labels: {functional: off, geometric: \gamma, scaled: off}
prompt: |
  The line $w \cdot x + b = 0$, with $w = (<< w >>)$ and $b = << b >>$, separates these points. Their labels are
  $y = \pm 1$, and their coordinates are whole numbers.

  << plot_scatter(X, y, boundary=concat(w, b)) >>
parts:
  functional: {kind: number, ask: 'What is the functional margin, the smallest value of $y\,(w \cdot x + b)$ over the points?', answer: functional}
  geometric: {kind: number, ask: 'What is the geometric margin, the distance from the line to the nearest point?', answer: geometric, decimals: 2}
  scaled:
    kind: matrix
    ask: Multiply both $w$ and $b$ by << c >>. What are the functional margin and the geometric margin now, in this order?
    answer: '[c * functional, geometric]'
    decimals: 2
solution: Scaling $w$ and $b$ together scales every score, but moves neither the line nor its distance from any point.
examples:
  - with: {w: '[-4, -3]', b: 2, X: '[[2, 2], [-1, -2], [-3, -2], [-3, 4], [4, 2]]', y: '[-1, 1, 1, 1, -1]', c: 2}
    expect: {functional: 2, geometric: 0.4, scaled: '[4, 0.4]'}
