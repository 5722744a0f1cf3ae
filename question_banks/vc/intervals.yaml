title: VC dimension of positive intervals
tags: [vc, line]
steps:
  d: vc(intervals())
labels: {d: '\mathrm{VC}(H)'}
prompt: |
  Each hypothesis chooses two numbers $a \le b$ and labels a real number $x$ positive exactly when
  $a \le x \le b$. What is the VC dimension of this class?
parts:
  dimension:
    kind: choice
    answer: d
    shuffle: false
    options: [0, 1, {value: 1.5, toxic: true}, 2, 3]
solution: |
  Two points get all four labellings (the positive region is grey):

  << plot_shattered(intervals()) >>

  Of any three points, an interval that holds the outer two holds the middle one too, so this labelling is impossible:

  << plot_impossible(intervals()) >>
examples:
  - expect: {dimension: 2}
