title: Finding any separating direction
tags: [code, perceptron]
params:
  n: integer(5, 8)
  X: integer_matrix(n, 3, -5, 5)
  hidden: integers(3, -3, 3)
where: min(abs(X @ hidden)) >= 1 and len(distinct(y)) == 2
steps:
  y: sign(X @ hidden)
prompt: |
  The rows of `X` have the labels `y`, each $\pm 1$, and a plane through the origin separates the two classes. Return
  any vector $w$ with $y_i\,(w \cdot x_i) > 0$ for every row.
parts:
  code:
    kind: code
    function: separate
    inputs: [X, y]
    answer: hidden
    accept: all(y * (X @ response) > 0)
solution: |
  The perceptron finds one: start from zero, and add $y_i x_i$ for any row that is not yet on its side, until none is
  left. On separable data it stops.
