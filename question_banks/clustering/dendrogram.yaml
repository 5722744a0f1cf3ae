title: Agglomerative clustering, merge by merge
tags: [clustering, hierarchical]
params:
  x: sorted(distinct_integers(5, 0, 30))
where: merged != hierarchical_clusters(transpose([x]), 2, "single") + 1
steps:
  X: transpose([x])
  single: merge_heights(X, "single")
  complete: merge_heights(X, "complete")
  merged: hierarchical_clusters(X, 2, "complete") + 1
labels: {X: off, merged: '\text{clusters}'}
prompt: Agglomerative clustering starts with each of the numbers << x >> in a cluster of its own, and repeatedly merges the two nearest clusters.
parts:
  single: {kind: matrix, ask: 'With single linkage, at which distances do the four merges happen, in order?', answer: single}
  complete: {kind: matrix, ask: 'With complete linkage, at which distances do the four merges happen, in order?', answer: complete}
  clusters: {kind: matrix, ask: 'Stop complete linkage at two clusters. Cluster 1 is the one that holds the number << x[0] >>. Give the cluster, 1 or 2, of each of the five numbers in order.', answer: merged, scoring: all_or_nothing}
solution: Single linkage measures the closest pair between two clusters, and complete linkage the farthest. Single linkage cuts at the widest gap, and complete linkage prefers compact clusters.
