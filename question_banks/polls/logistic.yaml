title: 'Logistic regression: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: logistic/threshold
    twin: true
    short: >-
      At which $x$ does $\sigma(<< w >> x - << -b >>)$ equal << p >>?
  - logistic/concepts
