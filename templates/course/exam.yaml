# yaml-language-server: $schema=schemas/exam.json
# Build it:  quizgen build exam.yaml --roster roster.csv --to canvas --to pdf
title: Quiz 1
instructions: Logarithms are natural unless a base is given.
minutes: 30
questions:
  - use: questions/test-set    # yours, found beside this file
    points: 3
  - pac/conjunctions           # from the shipped bank: see quizgen list
  - id: vc
    pick: 1
    from: [vc/rays, vc/intervals]
  - use: mle/bernoulli
    points: 4
