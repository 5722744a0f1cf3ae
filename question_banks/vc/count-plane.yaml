title: Counting the labellings that lines make
tags: [vc, linear, labellings, figure]
params:
  layout:
    - pts: '[[0, 0], [3, 0], [4, 2], [1, 3]]'
      why: The corners of a convex quadrilateral get every labelling but the two that split its diagonals.
    - pts: '[[0, 0], [4, 0], [1, 4], [2, 1]]'
      why: Only the two labellings in which the inner point differs from all three outer ones fail.
    - pts: '[[0, 0], [2, 1], [4, 2], [1, 3]]'
      why: The three points on a line get 6 labellings, as the middle one cannot differ from both ends. The fourth is free.
    - pts: '[[0, 0], [1, 1], [2, 2], [4, 4]]'
      why: All four are on a line, so the sign changes in one of the 3 gaps, either way round, or not at all.
    - pts: '[[0, 0], [2, 1], [4, 2]]'
      why: The points are on a line, so the middle one cannot differ from both ends.
    - pts: '[[1, 0], [3, 0], [4, 2], [2, 4], [0, 2]]'
      why: A line cuts off one of the 5 corners or one of the 5 pairs of neighbours, with either sign, or cuts off nothing.
  pts: shuffled(layout.pts)
steps:
  count: labellings(halfspaces(2), pts)
labels: {count: "|H(S)|"}
prompt: |
  How many different labellings can linear separators, with a bias term, give to these points?

  << plot_points(pts) >>
parts:
  labellings: {kind: number, answer: count, options: 4}
solution: << layout.why >>
examples:
  - with: {layout: 1}
    expect: {labellings: 14}
  - with: {layout: 2}
    expect: {labellings: 14}
  - with: {layout: 5}
    expect: {labellings: 6}
