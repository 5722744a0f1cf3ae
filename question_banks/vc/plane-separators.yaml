title: Linear separators in the plane
tags: [vc, linear, poll]
steps:
  H: halfspaces(2)
  d: vc(H)
labels: {d: "off"}
prompt: What is the VC dimension of linear separators in the plane, $\operatorname{sign}(w_1x_1 + w_2x_2 + b)$?
parts:
  dimension:
    kind: choice
    answer: d
    options: [1, 2, 3, 4, {value: -2, toxic: true}]
solution: |
  Three points that are not on a line get all eight labellings (the positive side is grey):

  << plot_shattered(H) >>

  No four points do. If one lies in the triangle of the others, it cannot be the only negative one. Otherwise they are
  the corners of a convex quadrilateral, whose diagonals cross, so this labelling is impossible:

  << plot_impossible(H) >>
examples:
  - expect: {dimension: 3}
