title: Sample complexity from the VC dimension
tags: [vc, pac, realizable]
params:
  m: integer(2, 10)
  eps: choice(0.2, 0.1, 0.05)
  delta: choice(0.05, 0.02, 0.01)
where: eps != delta
steps:
  d: vc(halfspaces(m))
  n: vc_realizable(d, eps, delta, "mitchell")
labels: {d: "off"}
prompt: |
  The target is a linear separator, with a bias, on << m >> real features. For a class of VC dimension $d$,
  $$n \ge \frac{1}{\epsilon}\left(4\log_2\frac{2}{\delta} + 8d\log_2\frac{13}{\epsilon}\right)$$
  independent examples ensure, with probability at least $1 - \delta$, that every consistent hypothesis has true error at most $\epsilon$.
parts:
  dimension:
    kind: number
    ask: What is $d$ for this class?
    answer: d
    options: 4
  samples:
    kind: number
    ask: |
      What is the least $n$ that meets the bound, for error << eps >> with probability at least << percent(1 - delta) >>? Round only
      at the last step.
    answer: n
    points: 2
mistakes:
  n.rounded_down: {credit: 0.5}
  n.not_rounded: {credit: 0.5}
solution: |
  The VC dimension of linear separators with a bias is one more than the number of features, so $d = << d >>$. The origin
  and the unit vectors are shattered:

  << plot_shattered(halfspaces(m)) >>

  Any << d + 1 >> points have a labelling that is impossible, such as this one:

  << plot_impossible(halfspaces(m)) >>
examples:
  - with: {m: 2, eps: 0.1, delta: 0.05}
    expect: {dimension: 3, samples: 1899}
