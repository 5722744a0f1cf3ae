title: From a growth function to the VC dimension
tags: [vc, growth]
params:
  k: integer(1, 7)
steps:
  H: halfspaces(k)
  d: vc(H)
  first: d + 1
labels: {d: "off", first: "off"}
prompt: |
  A class has the growth function $m_H(n) = 2\sum_{i=0}^{<< k >>}\binom{n-1}{i}$, which is the most labellings that it gives to
  any $n \ge 1$ points.
parts:
  dimension:
    kind: number
    ask: What is its VC dimension?
    answer: d
    options: 4
  break:
    kind: number
    ask: What is its break point, the least $n$ for which no set of $n$ points is shattered?
    answer: first
    options: 4
mistakes:
  d.bias_forgotten: {say: 'The sum has $n - 1$ on top, so it is complete for one more point than that.'}
  d.break_point: {say: 'The VC dimension is the last $n$ with $m_H(n) = 2^n$, and the break point is the next one.'}
  d.every_set: off
  d.two_per_dimension: off
  d.plane_assumed: off
solution: |
  While $n - 1 \le << k >>$ the sum holds every binomial coefficient, so $m_H(n) = 2 \cdot 2^{n-1} = 2^n$. At
  $n = << first >>$ a term is missing, and $m_H(n) = << growth(H, first) >> < << 2^first >>$. So the VC dimension is << d >> and
  the break point is << first >>.
examples:
  - with: {k: 2}
    expect: {dimension: 3, break: 4}
