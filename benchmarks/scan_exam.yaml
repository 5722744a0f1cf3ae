# Every way of answering that a machine reads, on four pages.
title: Scanned exam
questions:
  - {use: pac/conjunctions, as: number}
  - {use: pac/agnostic-samples, as: choice}
  - {use: pac/realizable-error, as: number}
  - {use: mle/bernoulli, as: number}
  - {use: map/gaussian, as: number}
  - trees/concepts
  - vc/rays
  - trees/information-gain
  - perceptron/one-pass
  - knn/concepts
  - regression/learning-rates
