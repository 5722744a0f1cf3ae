title: Separators with polynomial features
tags: [vc, linear]
params:
  d: integer(2, 9)
  q: integer(2, 4)
steps:
  H: polynomial_separators(d, q)
  dimension: vc(H)
labels: {dimension: '\mathrm{VC}(H)'}
prompt: |
  A classifier predicts the sign of a polynomial of total degree at most $q = << q >>$ in $d = << d >>$ real features.
  Every coefficient is learned, the constant term included. What is the VC dimension of this class?
parts:
  dimension: {kind: choice, answer: dimension}
mistakes:
  # Beside the forgotten bias, it would make the key the middle one of three numbers in a row.
  dimension.break_point: off
solution: |
  The classifier is linear in the monomials of degree at most $q$, which are linearly independent, so the VC dimension is
  their number. For a picture, take $d = 2$ and $q = 2$, with six monomials. A quadratic can take any values on these
  six points:

  << plot_shattered(polynomial_separators(2, 2)) >>

  With a seventh, some labelling always fails. Here the bottom row would need three roots on one line:

  << plot_impossible(polynomial_separators(2, 2)) >>
examples:
  - with: {d: 2, q: 2}
    expect: {dimension: 6}
  - with: {d: 3, q: 3}
    expect: {dimension: 20}
