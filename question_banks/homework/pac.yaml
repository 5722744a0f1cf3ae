title: 'Homework: learning theory'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: pac/conjunctions, as: number, points: 3}
  - {use: pac/agnostic-samples, as: number, points: 4}
  - {use: pac/realizable-error, points: 4}
  - {use: pac/true-error-bound, points: 4}
  - {use: vc/growth-line, points: 3}
  - {use: vc/intervals, points: 2}
