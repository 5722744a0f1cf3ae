title: k-means on a line, to convergence
tags: [clustering, k-means]
params:
  x: sorted(distinct_integers(6, 0, 24))
  start: x[:2] if choice(true, false) else x[4:]
where: first != last
steps:
  X: transpose([x])
  first: column(kmeans(X, transpose([start]), 1), 0)
  last: column(kmeans(X, transpose([start]), 20), 0)
labels: {X: off, first: off}
prompt: |
  $k$-means is run on the numbers << x >>, from the initial centres $\mu_1 = << start[0] >>$ and $\mu_2 = << start[1] >>$. Each
  step assigns every number to its nearest centre, and then moves each centre to the mean of its numbers.
parts:
  first: {kind: matrix, ask: 'What is $(\mu_1, \mu_2)$ after one step?', answer: first, decimals: 2}
  last: {kind: matrix, ask: 'What is $(\mu_1, \mu_2)$ at convergence?', answer: last, decimals: 2}
solution: On a line, the boundary between the clusters is the midpoint of the centres. Stop when no number changes sides.
examples:
  - with: {x: '[2, 4, 6, 9, 22, 24]', start: '[2, 4]'}
    expect: {first: '[2, 13]', last: '[5.25, 23]'}
