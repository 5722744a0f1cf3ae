title: Learning theory polls
instructions: Any answer given in class earns the point, except the toxic option.
poll:
  credit: participation
  late: [{hours: 24, credit: 0.5}]
  toxic: -1
  free: 8
questions:
  - use: pac/conjunctions-lecture
    short: >-
      For conjunctions on << M >> features, $\epsilon = << eps >>$ and $\delta = << delta >>$,
      how many examples does the finite realizable bound ask for?
  - use: vc/rays
    short: What is the VC dimension of positive rays, which label $x$ positive exactly when $x > a$?
  - use: vc/intervals
    short: What is the VC dimension of positive intervals, which label $x$ positive exactly when $a \le x \le b$?
  - concepts/open-question
