title: 'Reinforcement learning: polls'
instructions: Any answer given in class earns the point, except the toxic option.
poll: {credit: participation, toxic: -1}
questions:
  - use: rl/return
    twin: true
    short: >-
      Rewards are << rewards >>, and the first is undiscounted. What is the return at $\gamma = << gamma >>$?
  - rl/concepts
