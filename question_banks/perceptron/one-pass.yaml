title: One pass of the perceptron
tags: [perceptron]
params:
  X: points(4, -3, 3)
  y: shuffled([1, 1, -1, -1])
  q: integers(2, -3, 3)
steps:
  updates: perceptron_updates(X, y, 1)
  v: perceptron(X, y, 1)
  score: dot(v, concat(q, 1))
labels: {v: '(w_1, w_2, b)'}
prompt: |
  A perceptron starts with $w = (0, 0)$ and $b = 0$, and visits these examples once, in order. Whenever
  $y\,(w \cdot x + b) \le 0$, it adds $y x$ to $w$ and $y$ to $b$.
  << table([X, y], concat("example", range(1, 5)), ["$x$", "$y$"]) >>
parts:
  updates: {kind: number, ask: How many updates does it make?, answer: updates}
  weights: {kind: matrix, ask: 'What is $(w_1, w_2, b)$ after the pass?', answer: v, points: 2}
  score: {kind: number, ask: 'What score $w \cdot x + b$ does it then give to $x = (<< q >>)$?', answer: score}
solution: Score each example with the weights as they are at that moment. The first score is 0, which counts as a mistake.
examples:
  - with: {X: '[[1, 1], [-3, 2], [3, -2], [-3, -3]]', y: '[1, -1, -1, 1]', q: '[-3, -1]'}
    expect: {updates: 4, weights: '[-2, -2, 0]', score: 8}
