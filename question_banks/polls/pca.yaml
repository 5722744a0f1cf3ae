title: 'Principal components: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: pca/variance-kept
    twin: true
    short: >-
      The eigenvalues are << values >>. What share of variance do two components keep?
  - pca/concepts
