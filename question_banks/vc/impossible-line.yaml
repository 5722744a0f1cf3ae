title: A labelling that intervals cannot make
tags: [vc, line, labellings, figure]
params:
  pts: distinct_integers(6, 1, 12)
where: pts != sorted(pts)
steps:
  H: intervals(2)
  count: labellings(H, pts)
labels: {count: "off"}
prompt: |
  Each hypothesis is positive on a union of at most two intervals, and negative elsewhere. The points are not numbered
  from left to right.

  << plot_points(pts) >>
parts:
  labelling:
    kind: labelling
    ask: Give labels for $x_1, \dots, x_6$, in that order, that no such hypothesis can produce.
    length: 6
    accept: not realizes(H, pts, response)
solution: |
  Read from left to right, a labelling is impossible exactly when it has three separate runs of positive points. For
  example, make the first, third and fifth from the left positive, which are $x_<< index(pts, sorted(pts)[0]) + 1 >>$,
  $x_<< index(pts, sorted(pts)[2]) + 1 >>$ and $x_<< index(pts, sorted(pts)[4]) + 1 >>$, and the rest negative.
  Of the 64 labellings, << 64 - count >> are impossible.
examples:
  - with: {pts: "[10, 7, 6, 8, 9, 1]"}
    expect: {labelling: -+--++, count: 57}
