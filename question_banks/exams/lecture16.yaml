title: Learning theory and maximum likelihood
instructions: Answer every question. Logarithms are natural unless a base is given.
minutes: 30
questions:
  - use: pac/conjunctions
    points: 2
  - use: pac/conjunctions
    id: conjunctions-typed
    as: number
    points: 2
  - vc/rays
  - vc/intervals
  - use: mle/bernoulli
    points: 4
