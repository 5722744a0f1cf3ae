title: 'Homework: reinforcement learning'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: rl/choose-discount, points: 2}
  - {use: rl/bellman-matrix, points: 2}
  - {use: rl/policy-iteration, points: 3}
  - {use: rl/dqn-targets, points: 3}
  - {use: rl/policy-gradient, points: 3}
  - {use: rl/reinforce, points: 3}
  - {use: rl/q-learning, points: 2}
  - {use: rl/deep-concepts, points: 2}
