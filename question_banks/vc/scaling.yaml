title: How the VC bounds scale
tags: [vc, pac, scaling, poll]
params:
  case:
    - {key: 0, what: the number of examples that suffice for true error $\epsilon$ in the realizable case}
    - {key: 1, what: the number of examples that suffice for a gap of $\epsilon$ between training and true error in the agnostic case}
prompt: A class has VC dimension $d$, and the failure probability is $\delta$. Which is the standard bound on << case.what >>?
parts:
  bound:
    kind: choice
    options:
      - text: $O\left(\frac{1}{\epsilon}\left(d\log\frac{1}{\epsilon} + \log\frac{1}{\delta}\right)\right)$
        correct: case.key == 0
        say: Growth as $1/\epsilon$, up to a logarithm, belongs to the realizable case.
      - text: $O\left(\frac{1}{\epsilon^2}\left(d + \log\frac{1}{\delta}\right)\right)$
        correct: case.key == 1
        say: Growth as $1/\epsilon^2$ belongs to the agnostic case.
      - text: $O\left(\frac{1}{\epsilon^2}\left(\log d + \log\frac{1}{\delta}\right)\right)$
        say: $d$ takes the place of $\log|H|$, so it has no logarithm of its own.
      - text: $O\left(\frac{1}{\epsilon}\left(\log d\,\log\frac{1}{\epsilon} + \log\frac{1}{\delta}\right)\right)$
        say: $d$ takes the place of $\log|H|$, so it has no logarithm of its own.
solution: |
  Both bounds are linear in $d$ and logarithmic in $1/\delta$. The realizable one grows as $\frac{1}{\epsilon}\log\frac{1}{\epsilon}$,
  and the agnostic one as $1/\epsilon^2$.
examples:
  - with: {case: 2}
    expect:
      bound: $O\left(\frac{1}{\epsilon^2}\left(d + \log\frac{1}{\delta}\right)\right)$
