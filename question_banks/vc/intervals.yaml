title: VC dimension of positive intervals
tags: [vc, line]
steps:
  d: vc(intervals())
prompt: |
  Each hypothesis chooses two numbers $a \le b$ and labels a real number $x$ positive exactly when
  $a \le x \le b$. What is the VC dimension of this class?
parts:
  dimension:
    kind: choice
    answer: d
    shuffle: false
    options: [0, 1, {value: 1.5, toxic: true}, 2, 3]
