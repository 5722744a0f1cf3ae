title: A sum
tags: [arithmetic]
params:
  a: integer(70000, 79999)
steps:
  total: a + 11111
  twice: 2 * total
prompt: Let $a = << a >>$.
parts:
  total: {kind: number, ask: What is $a + 11111$?, answer: total}
  twice: {kind: number, ask: And twice that?, answer: twice}
mistakes:
  subtracted:
    set: {total: a - 11111}
    say: FEEDBACK-MARKER You subtracted.
    credit: 0.5
solution: SOLUTION-MARKER Add them.
