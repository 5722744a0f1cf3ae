title: What maximum likelihood does
tags: [mle, map, concepts]
prompt: Which statements about estimating a parameter from independent observations are true?
parts:
  statements:
    kind: select
    pick: 5
    options:
      - {text: The likelihood and its logarithm are always maximized at the same parameter value., correct: true, say: The logarithm is increasing.}
      - {text: 'As a function of the parameter, the likelihood integrates to 1.', say: 'It is a distribution over data, not over the parameter.'}
      - {text: A maximum-likelihood estimate is always unbiased., say: The MLE of a Gaussian's variance is too small on average.}
      - {text: 'Whatever the family, the derivative of the log-likelihood is zero at the MLE.', say: 'The maximum may be at an edge, as for the uniform family.'}
      - {text: 'With a prior that is uniform over all its values, the MAP estimate is the MLE.', correct: true, say: A constant factor does not move the maximum.}
      - {text: The MAP estimate is the mean of the posterior., say: It is the posterior's mode., group: mode}
      - {text: The MAP estimate maximizes the likelihood times the prior., correct: true, group: mode}
      - {text: The log-likelihood is a sum with one term for each observation., correct: true, say: Independence makes the likelihood a product.}
solution: |
  Independence makes the likelihood a product, and the logarithm turns it into a sum without moving its maximum. That
  maximum may be biased, or lie at an edge. The MAP estimate multiplies by a prior first, and takes the mode.
