title: Sauer's lemma
tags: [vc, growth]
params:
  d: integer(2, 4)
  n: integer(d + 4, 15)
steps:
  most: sauer(d, n)
labels: {most: \max m_H(n)}
prompt: |
  A hypothesis class shatters some set of << d >> points, but no set of << d + 1 >> points. What is the
  greatest number of labellings that such a class can give to << n >> points?
parts:
  labellings: {kind: choice, answer: most}
solution: |
  The VC dimension is $d = << d >>$, so Sauer's lemma applies with $n = << n >>$. The class of all labellings with at most $d$
  positive points reaches the bound.
examples:
  - with: {d: 2, n: 6}
    expect: {labellings: 22}
