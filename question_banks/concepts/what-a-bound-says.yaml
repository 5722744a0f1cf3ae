title: What a sample-complexity bound does and does not say
tags: [concepts, pac]
params:
  n: 10 * integer(12, 90)
prompt: For some $H$, $\epsilon$ and $\delta$, the finite realizable bound requires << n >> examples. Which statements are true?
parts:
  statements:
    kind: select
    pick: 5
    options:
      - text: The guarantee holds for any distribution, if training and later examples both come from it.
        correct: true
        group: distribution
      - text: The guarantee still holds if later examples come from a different distribution.
        say: True error is measured on the distribution that the training set came from.
        group: distribution
      - text: With fewer than << n >> examples, every learner must fail the PAC criterion.
        say: The bound is sufficient, not necessary.
        group: sufficient
      - text: Fewer than << n >> examples may be enough for a particular distribution.
        correct: true
        group: sufficient
      - text: The guarantee covers every hypothesis in $H$ that fits the training set.
        correct: true
        group: covers
      - text: The guarantee gives every hypothesis in $H$ a true error of at most $\epsilon$.
        say: It covers only the hypotheses that fit the training set.
        group: covers
      - text: The bound promises that a consistent hypothesis can be found quickly.
        say: It counts examples, and says nothing of running time.
      - text: The proof assumes that the training examples are drawn independently.
        correct: true
      - text: Halving $\delta$ doubles the number of examples that the bound asks for.
        say: It adds only $(\ln 2)/\epsilon$.
solution: |
  The bound is a sufficient number of independent examples, in the worst case over distributions, for all consistent
  hypotheses at once. It depends on $\delta$ only through a logarithm, and says nothing about computation.
