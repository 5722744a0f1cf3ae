title: 'Neural networks: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: networks/parameter-count
    twin: true
    short: >-
      How many weights and biases has a dense network with layer sizes << sizes >>?
  - networks/concepts
