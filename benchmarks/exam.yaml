# Each question has one part and hundreds of variants, so that few students share an item.
title: Benchmark exam
minutes: 60
questions:
  - pac/conjunctions
  - pac/agnostic-samples
  - pac/realizable-error
  - pac/test-set-size
  - pac/realizable-delta
  - pac/validation-risk
  - mle/bernoulli
  - map/beta
  - map/gamma
  - map/gaussian
