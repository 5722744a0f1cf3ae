title: 'Homework: decision trees'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: trees/entropy, as: number, points: 3}
  - {use: trees/information-gain, points: 6}
  - {use: trees/best-split, points: 5}
  - {use: trees/gini-threshold, points: 4}
  - {use: trees/concepts, points: 2}
