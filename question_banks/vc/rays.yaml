title: VC dimension of positive rays
tags: [vc, line]
steps:
  d: vc(rays())
labels: {d: '\mathrm{VC}(H)'}
prompt: |
  Each hypothesis chooses a threshold $a$ and labels a real number $x$ positive exactly when $x > a$.
  What is the VC dimension of this class?
parts:
  dimension:
    kind: choice
    answer: d
    shuffle: false
    options: [{value: -1, toxic: true}, 0, 1, 2, 3]
solution: |
  One point gets either label, by a threshold to its left or to its right (the positive region is grey):

  << plot_shattered(rays()) >>

  Of any two points, a ray that holds the left one holds the right one too, so this labelling is impossible:

  << plot_impossible(rays()) >>
examples:
  - expect: {dimension: 1}
