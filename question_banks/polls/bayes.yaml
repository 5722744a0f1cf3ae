title: 'Naive Bayes: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: bayes/smoothing
    twin: true
    short: >-
      A word is << c >> of << n >> words, in a vocabulary of << V >>. What is its add-<< alpha >> estimate?
  - bayes/concepts
