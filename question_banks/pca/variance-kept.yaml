title: The variance that two components keep
tags: [pca, poll]
params:
  values: distinct_integers(5, 1, 20)
where: sorted(values)[3:] != sorted(values[:2])
steps:
  ordered: -sorted(-values)
  kept: sum(ordered[:2]) / sum(values)
prompt: |
  A covariance matrix has the eigenvalues << values >>. What fraction of the variance do the first two principal components explain?
parts:
  kept: {kind: choice, answer: kept, options: 4, decimals: 2, range: [0, 1]}
mistakes:
  not_sorted: {set: {ordered: values}, say: The first components have the largest eigenvalues.}
  variance_lost: {set: {kept: 'sum(ordered[2:]) / sum(values)'}, say: That is the share that is lost.}
  first_only: {set: {kept: 'ordered[0] / sum(values)'}, say: Add the shares of both components.}
  one_too_many: {set: {kept: 'sum(ordered[:3]) / sum(values)'}, say: That keeps three components.}
  last_dropped: {set: {kept: '1 - ordered[4] / sum(values)'}, say: That drops only the last component.}
  squared: {set: {kept: 'sum(ordered[:2]^2) / sum(values^2)'}, say: The eigenvalues are already variances.}
  roots: {set: {kept: 'sum(sqrt(ordered[:2])) / sum(sqrt(values))'}, say: 'Variances add, and standard deviations do not.'}
  root_of_share: {set: {kept: 'sqrt(sum(ordered[:2]) / sum(values))'}, say: 'That compares standard deviations, not variances.'}
solution: Each eigenvalue is the variance along one component. The largest two give << sum(ordered[:2]) >> of the total, << sum(values) >>.
examples:
  - with: {values: '[11, 17, 7, 8, 13]'}
    expect: {kept: 0.53571}
