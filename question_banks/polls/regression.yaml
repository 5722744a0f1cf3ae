title: 'Linear regression: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: regression/ridge
    twin: true
  - regression/concepts
