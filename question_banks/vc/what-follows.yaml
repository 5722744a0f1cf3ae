title: What the evidence shows
tags: [vc, concepts, proof]
params:
  a: integer(2, 6)
  b: a + integer(2, 4)
  c: b + integer(2, 4)
prompt: |
  A class $H$ shatters one particular set of << a >> points. It fails to shatter one particular set of << b >> points. It
  shatters no set of << c >> points. Which statements must be true?
parts:
  statements:
    kind: select
    pick: 5
    options:
      - {text: '$\mathrm{VC}(H) \ge << a >>$', correct: true, say: One shattered set gives a lower bound.}
      - {text: '$\mathrm{VC}(H) \le << c - 1 >>$', correct: true, say: A larger shattered set would have a shattered subset of size << c >>.}
      - {text: '$\mathrm{VC}(H) \le << b - 1 >>$', say: Another set of << b >> points may be shattered.}
      - {text: '$\mathrm{VC}(H) = << c - 1 >>$', say: Nothing shows that << c - 1 >> points can be shattered.}
      - {text: '$H$ holds at least << 2^a >> hypotheses.', correct: true, say: Each labelling of the shattered set needs its own hypothesis.}
      - {text: '$H$ holds fewer than $2^{<< c >>}$ hypotheses.', say: An infinite class can have a small VC dimension.}
      - {text: '$H$ shatters every set of << a >> points.', say: Only one such set is known to be shattered.}
      - {text: '$H$ shatters no set of << c + 1 >> points.', correct: true, say: Every subset of a shattered set is shattered.}
solution: |
  A shattered set gives a lower bound, and needs $2^{<< a >>}$ hypotheses. One set that fails shows nothing. That all sets of
  << c >> points fail rules out every larger set too. So $<< a >> \le \mathrm{VC}(H) \le << c - 1 >>$, and no more is known.
