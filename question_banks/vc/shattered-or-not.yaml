title: Is this set shattered?
tags: [vc, plane, labellings, figure, poll]
params:
  xs: distinct_integers(3, 0, 7)
  ys: distinct_integers(3, 0, 7)
steps:
  pts: '[[xs[0], ys[0]], [xs[1], ys[1]], [xs[2], ys[2]]]'
  middle: index(xs, median(xs))
  shattered: shatters(boxes(2), pts)
prompt: |
  True or false: axis-aligned rectangles, positive inside, shatter these three points.

  << plot_points(pts) >>
parts:
  shattered: {kind: true_false, answer: shattered}
solution: |
  <% if shattered %>
  No point lies in the smallest rectangle around the other two, so every subset can be enclosed alone.
  <% else %>
  $x_<< middle + 1 >>$ lies in every rectangle that holds the other two, so it cannot be the only negative point. The class
  has VC dimension 4, but that promises only that some set of four is shattered.
  <% endif %>
examples:
  - with: {xs: "[0, 1, 2]", ys: "[0, 3, 5]"}
    expect: {shattered: false}
  - with: {xs: "[0, 1, 2]", ys: "[0, 5, 3]"}
    expect: {shattered: true}
