title: 'Deep learning: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: deep/parameters
    twin: true
    short: >-
      How many weights and biases have << filters >> filters of << k >>×<< k >> on << channels >> channels?
  - deep/concepts
