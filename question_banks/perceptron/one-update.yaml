title: What one perceptron update does
tags: [perceptron]
params:
  w: integers(3, -4, 4)
  x: integers(3, -3, 3)
  y: -sign(dot(w, x))
where: y != 0
steps:
  before: dot(w, x)
  updated: w + y * x
  after: dot(updated, x)
labels: {before: w \cdot x, updated: "w'", after: w' \cdot x}
prompt: |
  A perceptron with no bias term and a learning rate of 1 has the weights $w = (<< w >>)$. It misclassifies the example
  $x = (<< x >>)$, whose label is $y = << y >>$.
parts:
  before: {kind: number, ask: What is the score $w \cdot x$?, answer: before}
  updated: {kind: matrix, ask: What are the weights after the update?, answer: updated}
  after: {kind: number, ask: What score do the new weights give to the same $x$?, answer: after}
mistakes:
  wrong_way: {set: {updated: w - y * x}, say: The update adds $y x$ to the weights.}
  scaled_by_score: {set: {updated: w - before * x}, say: The size of the step does not depend on the score.}
solution: |
  The update moves the score towards the label by $\lVert x \rVert^2 = << dot(x, x) >>$. That need not be enough to
  correct the example.
examples:
  - with: {w: '[-3, 3, 0]', x: '[-1, -2, -2]', y: 1}
    expect: {before: -3, updated: '[-4, 1, -2]', after: 6}
