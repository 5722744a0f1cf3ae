title: A labelling that no rectangle can make
tags: [vc, plane, labellings, figure]
params:
  xs: distinct_integers(5, 0, 8)
  ys: distinct_integers(5, 0, 8)
steps:
  pts: '[[xs[0], ys[0]], [xs[1], ys[1]], [xs[2], ys[2]], [xs[3], ys[3]], [xs[4], ys[4]]]'
  extremes: '[index(xs, min(xs)), index(xs, max(xs)), index(ys, min(ys)), index(ys, max(ys))]'
  example: >-
    [1 if 0 in extremes else -1, 1 if 1 in extremes else -1, 1 if 2 in extremes else -1,
     1 if 3 in extremes else -1, 1 if 4 in extremes else -1]
where: labellings(boxes(2), pts) >= 26
prompt: |
  Each hypothesis is positive inside an axis-aligned rectangle, and negative outside it.

  << plot_points(pts) >>
parts:
  labelling:
    kind: labelling
    ask: Give labels for $x_1, \dots, x_5$ that no such hypothesis can produce.
    length: 5
    accept: not realizes(boxes(2), pts, response)
solution: |
  A labelling is impossible exactly when the smallest rectangle around the positive points holds a negative one. One
  way is to make only the leftmost, rightmost, lowest and highest points positive:

  << plot_points(pts, example) >>
examples:
  - with: {xs: "[7, 2, 0, 8, 6]", ys: "[0, 3, 4, 5, 6]"}
    expect: {labelling: +-+++}
