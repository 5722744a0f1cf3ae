title: A labelling that no line can make
tags: [vc, linear, labellings, figure]
params:
  pts: points(4, 0, 7)
steps:
  H: halfspaces(2)
  convex: shatters(convex_sets(), pts)
prompt: |
  << plot_points(pts) >>

  No three of these points are on a line.
parts:
  labelling:
    kind: labelling
    ask: Give labels for $x_1, x_2, x_3, x_4$ that no linear separator can produce.
    length: 4
    accept: not realizes(H, pts, response)
solution: |
  <% if convex %>
  The points are the corners of a convex quadrilateral. Give one diagonal's ends $+$ and the other's $-$. The diagonals
  cross, and the crossing would have to be on both sides of the line.
  <% else %>
  One point lies inside the triangle of the other three. Give it one label and them the other. A half-plane that holds
  a triangle's corners holds its inside too.
  <% endif %>
  That labelling and its opposite are the only two of the 16 that fail.
examples:
  - with: {pts: "[[0, 0], [5, 0], [5, 5], [0, 5]]"}
    expect: {labelling: +-+-, convex: true}
  - with: {pts: "[[0, 0], [6, 0], [2, 2], [0, 6]]"}
    expect: {labelling: ++-+, convex: false}
