title: 'The perceptron and margins: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: perceptron/mistake-bound
    twin: true
    short: >-
      Norms are at most << R >> and the margin is << gamma >>. What is the perceptron's mistake bound?
  - perceptron/concepts
