title: 'Homework: growing a decision tree by hand'
questions:
  - {use: trees/entropy, as: number, points: 3}
  - {use: trees/best-split, points: 5}
  - {use: trees/gini-threshold, points: 6}
  - {use: trees/id3, points: 6}
