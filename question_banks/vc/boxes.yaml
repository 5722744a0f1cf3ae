title: Boxes in several dimensions
tags: [vc, word-problem]
params:
  d: integer(3, 8)
steps:
  H: boxes(d)
  dimension: vc(H)
labels: {dimension: '\mathrm{VC}(H)'}
prompt: |
  A factory passes a part when each of $d = << d >>$ real measurements lies between its own lower and upper limit, and
  rejects it otherwise. All the limits are learned. What is the VC dimension of this class?
parts:
  dimension: {kind: number, answer: dimension, options: 4}
mistakes:
  four_per_feature:
    set:
      dimension: 4 * d
    say: The four points of the plane come from two axes, so each axis adds two.
  pairs_of_features:
    set:
      dimension: d^2
    say: Each limit acts on one measurement, so the axes add and do not multiply.
solution: |
  The hypotheses are axis-aligned boxes. With one point on each side of the origin along each axis, every limit lets in
  or shuts out its own point:

  << plot_shattered(H) >>

  Among any << dimension + 1 >> points, pick a lowest and a highest on each axis. A box that holds those holds any point
  that is left over, so that point cannot be the only negative one:

  << plot_impossible(H) >>
examples:
  - with: {d: 3}
    expect: {dimension: 6}
