title: 'Homework: estimation in several dimensions'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: mle/multivariate-mean, points: 3}
  - {use: mle/multivariate-covariance, points: 3}
  - {use: mle/regression-noise, points: 3}
  - {use: map/multivariate-mean, points: 3}
  - {use: map/linear-regression, points: 6}
  - {use: bayes/linear-weights, points: 4}
  - {use: bayes/shared-covariance, points: 4}
  - {use: bayes/posterior, points: 4}
