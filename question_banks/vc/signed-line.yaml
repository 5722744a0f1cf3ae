title: Letting the sign flip
tags: [vc, line, poll]
params:
  shape:
    - {H: signed_rays(), what: 'a threshold, and is positive on one side of it, either left or right'}
    - {H: signed_intervals(), what: 'an interval, and is positive either inside it or outside it'}
steps:
  d: vc(shape.H)
labels: {d: '\mathrm{VC}(H)'}
prompt: Each hypothesis on the real line picks << shape.what >>. What is the VC dimension of this class?
parts:
  dimension: {kind: number, answer: d, options: 4}
solution: |
  These << d >> points get every labelling (the positive region is grey):

  << plot_shattered(shape.H) >>

  From left to right, a hypothesis changes sign at most << "once" if d == 2 else "twice" >>. So wherever << d + 1 >> points
  lie, it cannot give them alternating labels:

  << plot_impossible(shape.H) >>
examples:
  - with: {shape: 1}
    expect: {dimension: 2}
  - with: {shape: 2}
    expect: {dimension: 3}
