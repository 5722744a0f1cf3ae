title: 'Decision trees: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: trees/entropy
    twin: true
    short: >-
      A node has << counts[0] >> oak, << counts[1] >> elm and << counts[2] >> ash samples. What is its entropy in bits?
  - trees/concepts
