title: The two halves of a VC proof
tags: [vc, concepts, proof]
params:
  d: integer(3, 12)
prompt: You want to prove that a class $H$ has VC dimension exactly << d >>.
parts:
  lower:
    kind: choice
    ask: Which statement says exactly that $\mathrm{VC}(H) \ge << d >>$?
    options:
      - {text: 'For some set of << d >> points, $H$ can produce every labelling.', correct: true}
      - {text: 'For every set of << d >> points, $H$ can produce every labelling.', say: One shattered set is enough.}
      - {text: 'For some set of << d >> points, $H$ can produce some labelling.', say: Shattering needs all the labellings.}
      - {text: 'For every set of << d >> points, $H$ can produce some labelling.', say: Any hypothesis makes some labelling.}
  upper:
    kind: choice
    ask: Which statement says exactly that $\mathrm{VC}(H) \le << d >>$?
    pick: 4
    options:
      - {text: 'For every set of << d + 1 >> points, some labelling is impossible.', correct: true}
      - {text: 'For some set of << d + 1 >> points, some labelling is impossible.', say: Another set might still be shattered.}
      - {text: 'For every set of << d + 1 >> points, every labelling is impossible.', say: Any hypothesis makes some labelling.}
      - {text: 'For some set of << d + 1 >> points, every labelling is impossible.', say: Any hypothesis makes some labelling.}
      - {text: 'For every set of << d >> points, some labelling is impossible.', say: That would put the VC dimension below << d >>.}
solution: |
  The VC dimension is the size of the largest shattered set. For the lower bound you choose the points, and must make
  every labelling. For the upper bound you must handle any << d + 1 >> points, but may choose the labelling that fails.
