title: One step of k-means
tags: [clustering, k-means, figure]
params:
  pts: points(8, 0, 9)
  X: pts[:6]
  centres: pts[6:]
where: 2 <= sum(nearest_centres(X, centres)) <= 4
steps:
  assigned: nearest_centres(X, centres) + 1
  moved: kmeans(X, centres, 1)
  cost: kmeans_cost(X, centres)
labels: {moved: \mu', cost: J}
prompt: |
  $k$-means, with Euclidean distance, starts from the centres $\mu_1 = (<< centres[0] >>)$ and $\mu_2 = (<< centres[1] >>)$.
  All the coordinates are whole numbers.

  << plot_scatter(X, centres=centres) >>
parts:
  assigned: {kind: matrix, ask: 'To which centre, 1 or 2, is each of $x_1, \dots, x_6$ assigned?', answer: assigned}
  cost: {kind: number, ask: What is the sum of the squared distances from the points to their assigned initial centres?, answer: cost}
  moved: {kind: matrix, ask: Where are the centres after the update step? Give $\mu_1$ as the first row and $\mu_2$ as the second., answer: moved, decimals: 2}
solution: Assign each point to its nearest centre, then move each centre to the mean of its points.
examples:
  - with: {X: '[[1, 2], [3, 3], [4, 4], [3, 9], [0, 2], [6, 3]]', centres: '[[5, 7], [2, 6]]'}
    expect: {assigned: '[2, 2, 2, 1, 2, 1]', cost: 80, moved: '[[4.5, 6], [2, 2.75]]'}
