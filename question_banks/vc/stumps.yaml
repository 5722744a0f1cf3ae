title: Decision stumps
tags: [vc, trees]
params:
  d: choice(2, 3, 4, 5, 6, 10, 12)
steps:
  H: stumps(d)
  dimension: vc(H)
labels: {dimension: "off"}
prompt: |
  A decision stump compares one of $d = << d >>$ real features with a threshold, and may make either side positive. What is
  the VC dimension?

  Hint: count the labellings of $n$ points that have exactly $\lfloor n/2\rfloor$ positive ones, and the most of them that
  one feature can make. You may assume that some set of $n$ points is shattered if the first count is at most $d$ times
  the second.
parts:
  dimension: {kind: number, answer: dimension, options: 4}
solution: |
  One feature makes at most two such labellings: the lowest $\lfloor n/2\rfloor$ points positive, or the highest. So we
  need $\binom{n}{\lfloor n/2\rfloor} \le 2d = << 2 * d >>$. The left side is << binomial(dimension, dimension // 2) >> for
  $n = << dimension >>$, and << binomial(dimension + 1, (dimension + 1) // 2) >> for $n = << dimension + 1 >>$. This set is shattered:

  << plot_shattered(H) >>

  With one more point, this labelling is impossible:

  << plot_impossible(H) >>
examples:
  - with: {d: 3}
    expect: {dimension: 4}
  - with: {d: 1}
    expect: {dimension: 2}
