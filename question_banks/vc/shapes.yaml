title: Shapes in the plane
tags: [vc, plane, poll]
params:
  shape:
    - H: boxes(2)
      what: an axis-aligned rectangle
      why: Among any five, a rectangle that holds the leftmost, rightmost, highest and lowest holds the rest too.
    - H: discs()
      what: a disc with any centre and radius
      why: If one lies in the triangle of the others, it cannot be the only negative one. Otherwise they form a convex quadrilateral, and one disc for each diagonal pair would need two circles that cross four times.
    - H: squares()
      what: an axis-aligned square
      why: Each of four points would have to be the leftmost, rightmost, highest or lowest. If they spread at least as far across as up, a square that holds the leftmost and rightmost is too tall to miss both others; if not, swap the axes.
    - H: centred_discs()
      what: a disc centred on the origin
      why: Of any two, a disc that holds the one further from the origin holds the other too.
steps:
  d: vc(shape.H)
labels: {d: "off"}
prompt: Each hypothesis is positive inside << shape.what >>, and negative outside it. What is the VC dimension of this class?
parts:
  dimension: {kind: number, answer: d, options: 4}
solution: |
  This set of size << d >> gets every labelling (the positive region is grey):

  << plot_shattered(shape.H) >>

  No set of << d + 1 >> points does. << shape.why >> For example, this labelling is impossible:

  << plot_impossible(shape.H) >>
examples:
  - with: {shape: 1}
    expect: {dimension: 4}
  - with: {shape: 2}
    expect: {dimension: 3}
  - with: {shape: 3}
    expect: {dimension: 3}
  - with: {shape: 4}
    expect: {dimension: 1}
