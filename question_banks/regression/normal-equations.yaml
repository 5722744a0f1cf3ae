title: Fitting a line by the normal equations
tags: [regression, linear-algebra]
params:
  x: sorted(distinct_integers(4, -2, 4))
  y: integers(4, -3, 6)
where: 0 not in w
steps:
  X: '[[1, value] for value in x]'
  G: transpose(X) @ X
  r: transpose(X) @ y
  w: inverse(G) @ r
labels: {G: X^\top X, r: X^\top y}
prompt: |
  Fit $\hat y = w_0 + w_1 x$ to these data by least squares. The design matrix $X$ has the row $(1, x)$ for each example.
  << table([x, y], concat("example", range(1, 5)), ["$x$", "$y$"]) >>
parts:
  gram: {kind: matrix, ask: What is $X^\top X$?, answer: G}
  moments: {kind: matrix, ask: What is $X^\top y$?, answer: r}
  weights: {kind: matrix, ask: 'What is $(w_0, w_1)$?', answer: w, decimals: 2}
mistakes:
  not_inverted: {set: {w: G @ r}, say: Multiply by the inverse of $X^\top X$.}
  determinant_dropped: {set: {w: det(G) * inverse(G) @ r}, say: The inverse divides by the determinant.}
  ones_last: {set: {X: '[[value, 1] for value in x]'}, say: The column of ones comes first here.}
solution: The weights solve $X^\top X w = X^\top y$.
examples:
  - with: {x: '[-1, 0, 2, 3]', y: '[-3, -1, 3, 1]'}
    expect: {gram: '[[4, 4], [4, 14]]', moments: '[0, 12]', weights: '[-1.2, 1.2]'}
