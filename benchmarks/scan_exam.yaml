# Every way of answering that a machine reads, on four pages.
title: Scanned exam
questions:
  - {use: pac/conjunctions, as: number}
  - {use: pac/agnostic-samples, as: choice}
  - {use: pac/realizable-error, as: number}
  - {use: pac/test-set-size, as: choice}
  - {use: mle/bernoulli, as: number}
  - {use: map/gaussian, as: number}
  - {use: map/beta, as: choice}
  - trees/concepts
  - vc/rays
  - vc/intervals
  - trees/information-gain
  - perceptron/one-pass
  - evaluation/measures
  - knn/concepts
  - regression/learning-rates
