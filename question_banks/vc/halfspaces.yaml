title: Linear separators with and without a bias
tags: [vc, linear]
params:
  d: integer(3, 9)
  bias: choice(true, false)
steps:
  H: halfspaces(d) if bias else homogeneous_halfspaces(d)
  dimension: vc(H)
labels: {dimension: '\mathrm{VC}(H)'}
prompt: |
  A perceptron on $d = << d >>$ real features predicts $\operatorname{sign}(w \cdot x<< " + b" if bias else "" >>)$,
  << "with any weights and bias" if bias else "with any weights and no bias" >>. What is its VC dimension?
parts:
  dimension: {kind: number, answer: dimension, options: 4}
solution: |
  Each weight can set the label of its own unit vector<< ", and the bias sets that of the origin" if bias else "" >>, so
  these points are shattered:

  << plot_shattered(H) >>

  Any << dimension + 1 >> points<< ", each with a 1 appended for the bias," if bias else "" >> are linearly dependent. No
  separator can match the signs of the coefficients in that dependency. For example, this labelling is impossible:

  << plot_impossible(H) >>
examples:
  - with: {d: 7, bias: true}
    expect: {dimension: 8}
  - with: {d: 4, bias: false}
    expect: {dimension: 4}
