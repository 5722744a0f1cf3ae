title: Single, complete and average linkage
tags: [clustering, hierarchical, figure]
params:
  pts: points(5, 0, 7)
  A: sorted(pts)[:2]
  B: sorted(pts)[2:]
steps:
  d: '[gap for a in A for gap in distances(B, a, "manhattan")]'
  single: min(d)
  complete: max(d)
  average: mean(d)
prompt: |
  Agglomerative clustering has formed the cluster A, with the points << A >>, and the cluster B, with << B >>.
  Use Manhattan distance between points.

  << plot_scatter(concat(A, B), ["A", "A", "B", "B", "B"], named=false) >>
parts:
  single: {kind: number, ask: How far apart are the clusters under single linkage?, answer: single}
  complete: {kind: number, ask: How far apart are they under complete linkage?, answer: complete}
  average: {kind: number, ask: How far apart are they under average linkage?, answer: average, decimals: 2}
mistakes:
  linkages_swapped: {set: {single: max(d), complete: min(d)}, say: 'Single linkage takes the closest pair, and complete linkage the farthest.'}
  centroids: {set: {average: 'norm(mean(A) - mean(B), 1)'}, say: 'Average the six distances, and not the points.'}
solution: Of the six distances from a point of A to a point of B, single linkage takes the least, complete the greatest and average the mean.
examples:
  - with: {A: '[[1, 1], [1, 5]]', B: '[[2, 3], [3, 2], [5, 2]]'}
    expect: {single: 3, complete: 7, average: 4.33333}
