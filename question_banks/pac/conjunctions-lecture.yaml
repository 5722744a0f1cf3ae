title: Sample complexity of conjunctions, with nine options
tags: [pac, finite, realizable, poll]
params: {M: 10, eps: 0.1, delta: 0.01}
steps:
  size: conjunctions(M)
  n: finite_realizable(size, eps, delta)
labels: {size: "|H|"}
prompt: |
  $H$ holds every conjunction over $M = << M >>$ Boolean features, in which each feature appears as itself, appears negated or is absent, and the target
  is in $H$. How many examples does the finite realizable bound ask for, so that with probability at least
  << percent(1 - delta) >> every consistent hypothesis has true error at most << percent(eps) >>?
parts:
  samples:
    kind: choice
    answer: n
    options: 8
    show: both
    toxic: 1
    only: [size.m_squared, size.m_cubed, size.two_to_the_m, n.swapped_eps_delta]
solution: Each feature has three choices. The error allowed is $\epsilon = << eps >>$, and $\delta = << delta >>$.
examples:
  - expect: {samples: 156}
