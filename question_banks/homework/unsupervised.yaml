title: 'Homework: clustering, PCA and recommenders'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: clustering/bad-start, points: 2}
  - {use: clustering/dendrogram, points: 3}
  - {use: pca/uncorrelated, points: 2}
  - {use: pca/variance-derivation, points: 3}
  - {use: pca/projection-derivation, points: 3}
  - {use: recommenders/similar-items, points: 2}
  - {use: recommenders/neighbours, points: 2}
  - {use: recommenders/rank-one, points: 4}
  - {use: recommenders/factor-gradients, points: 3}
  - {use: recommenders/factor-step, points: 3}
  - {use: recommenders/ndcg, points: 2}
  - {use: recommenders/concepts, points: 1}
