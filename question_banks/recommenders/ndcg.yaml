title: The quality of a ranking
tags: [recommenders, evaluation]
params: {relevances: 'shuffled([0, integer(0, 2), integer(1, 3), integer(3, 5)])'}
where: quality < 0.9
steps:
  quality: ndcg(relevances)
prompt: |
  A recommender ranks four items. From the first to the last, their relevances are << relevances >>. The DCG adds each item's relevance divided by
  $\log_2(i + 1)$, where $i$ is its rank, counted from 1. What is the normalized DCG (NDCG) of this ranking?
parts:
  ndcg: {kind: number, answer: quality, decimals: 3}
solution: Divide the ranking's DCG by the DCG of the same items sorted by relevance, so that a perfect ranking scores 1.
