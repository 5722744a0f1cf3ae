title: A start from which k-means gets stuck
tags: [clustering, example]
params: {corner: 'integers(2, 0, 3)', long: 'integer(5, 7)', short: 'integer(1, 3)', is_wide: 'choice(true, false)'}
steps:
  along: '[long, 0] if is_wide else [0, long]'
  across: '[0, short] if is_wide else [short, 0]'
  X: '[corner, corner + along, corner + across, corner + along + across]'
  start: '[corner + along / 2, corner + along / 2 + across]'
labels: {along: off, across: off, X: off}
prompt: |
  $k$-means with $k = 2$ and Euclidean distance is run on the four points << X >>.

  << plot_scatter(X, limits=[0, 10]) >>
parts:
  start:
    kind: matrix
    ask: Give two initial centres, one in each row, from which it converges to two clusters of two points without reaching the smallest possible objective. Avoid ties in distance.
    answer: start
    accept: '[argmin([norm(x - centre) for centre in response]) for x in X] in [[0, 0, 1, 1], [1, 1, 0, 0]]'
    draw: points
solution: The best clustering pairs the points along the rectangle's short sides. If the first assignment pairs them along its long sides, each centre moves to the middle of a long side, and nothing changes again.
