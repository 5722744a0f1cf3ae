title: Is this set shattered?
tags: [vc, plane, labellings, figure, poll]
params:
  xs: distinct_integers(3, 0, 7)
  ys: sorted(distinct_integers(3, 0, 7))
  # The heights from left to right. Half of the draws rise or fall steadily, so true and false are equally likely.
  heights: choice(choice([0, 1, 2], [2, 1, 0]), choice([0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1]))
steps:
  row: sorted(xs)
  pts: >-
    [[xs[0], ys[heights[index(row, xs[0])]]], [xs[1], ys[heights[index(row, xs[1])]]],
     [xs[2], ys[heights[index(row, xs[2])]]]]
  middle: index(xs, row[1])
  shattered: shatters(boxes(2), pts)
labels: {row: off, pts: off}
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
  - with: {xs: "[0, 1, 2]", ys: "[0, 3, 5]", heights: "[0, 1, 2]"}
    expect: {shattered: false}
  - with: {xs: "[0, 1, 2]", ys: "[0, 3, 5]", heights: "[0, 2, 1]"}
    expect: {shattered: true}
