title: Unions of intervals
tags: [vc, line]
params:
  k: integer(2, 8)
steps:
  H: intervals(k)
  d: vc(H)
labels: {d: '\mathrm{VC}(H)'}
prompt: Each hypothesis on the real line is positive on a union of at most $k = << k >>$ intervals, and negative elsewhere. What is the VC dimension?
parts:
  dimension: {kind: number, answer: d, options: 4}
solution: |
  Any labelling of << d >> points has at most << k >> runs of positive points, and one interval covers each run:

  << plot_shattered(H) >>

  Wherever << d + 1 >> points lie, labels that alternate from $+$ have << k + 1 >> runs, which is one too many:

  << plot_impossible(H) >>
examples:
  - with: {k: 3}
    expect: {dimension: 6}
