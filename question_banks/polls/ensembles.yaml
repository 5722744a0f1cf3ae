title: 'Ensembles: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: ensembles/majority
    twin: true
    short: >-
      << n >> independent classifiers each have error << error >>. What is their majority vote's error?
  - ensembles/concepts
