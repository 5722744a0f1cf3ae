title: VC dimension of positive rays
tags: [vc, line]
steps:
  d: vc(rays())
prompt: |
  Each hypothesis chooses a threshold $a$ and labels a real number $x$ positive exactly when $x > a$.
  What is the VC dimension of this class?
parts:
  dimension:
    kind: choice
    answer: d
    shuffle: false
    options: [{value: -1, toxic: true}, 0, 1, 2, 3]
