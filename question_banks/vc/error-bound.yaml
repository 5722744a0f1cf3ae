title: The VC bound on the gap
tags: [vc, pac, agnostic, inverse]
params:
  d: integer(2, 12)
  n: choice(10000, 20000, 50000, 100000)
  delta: choice(0.1, 0.05, 0.01)
steps:
  eps: vc_error(d, n, delta)
prompt: |
  With probability at least $1 - \delta$, training and true error differ by at most
  $$\sqrt{\frac{8}{n}\ln\frac{4\, m_H(2n)}{\delta}}$$
  for every hypothesis in $H$. The growth function obeys $m_H(k) \le k^d + 1$, where $d$ is the VC dimension. What is the smallest bound on that difference that these two facts guarantee with probability at least << percent(1 - delta) >>, for $d = << d >>$ and << n >> independent examples?
parts:
  gap:
    kind: choice
    answer: eps
    range: [0, 1]
solution: Put $k = 2n$ in the bound on the growth function, with $\delta = << delta >>$.
examples:
  - with: {d: 1, n: 100, delta: 0.1}
    expect: {gap: 0.84816}
