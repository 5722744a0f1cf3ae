# yaml-language-server: $schema=../schemas/question.json
# Try it:  quizgen preview questions/test-set
title: Size of a test set
tags: [pac, agnostic]

params:                        # drawn anew for each student
  models: integer(3, 40)
  eps: choice(0.1, 0.05, 0.02)
  delta: choice(0.05, 0.01)
where: eps != delta

steps:                         # from the params to the answer; a solver brings its usual mistakes
  size: models
  n: finite_agnostic(size, eps, delta)
labels:
  size: "|H|"

prompt: |
  You have trained << models >> classifiers and will score them all on one fresh test set. By the agnostic
  bound for a finite class, how many test examples ensure that, with probability at least << 1 - delta >>,
  every classifier's test error is within << eps >> of its true error?
parts:
  examples:
    kind: number               # or choice, and the mistakes become the distractors
    answer: n

mistakes:
  one_model:                   # your own mistake: the same steps with one changed
    set:
      size: 1
    say: The guarantee must hold for all << models >> classifiers at once.
    credit: 0.25
  n.rounded_down:              # a solver's mistake, given some credit
    credit: 0.75

examples:                      # verified by: quizgen check questions
  - with: {models: 100, eps: 0.05, delta: 0.03}
    expect: {examples: 1761}
