title: How nearest neighbours behave
tags: [knn, poll]
prompt: A $k$-NN classifier has $n$ training examples, no two at the same point. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: 'With $k = 1$, the error on the training set is always zero.', correct: true, group: one}
      - {text: 'With $k = 1$, the leave-one-out error is zero.', group: one, say: A point that is left out cannot vote for itself.}
      - {text: 'With $k = n$, every query gets the same prediction.', correct: true, group: all}
      - {text: 'With $k = n$, the classifier fits the data most closely.', group: all, say: All the examples then vote on every query.}
      - {text: Increasing $k$ tends to lower variance and raise bias., correct: true, group: bias}
      - {text: Increasing $k$ tends to lower bias and raise variance., group: bias, say: More voters make a smoother boundary.}
      - {text: Rescaling one feature can change the predictions., correct: true, group: scale}
      - {text: Doubling every feature of both the data and the query can change a prediction., group: scale, say: 'Every distance doubles, so their order stays.'}
      - {text: Many irrelevant features can ruin the predictions., correct: true, group: noise}
      - {text: Irrelevant features have no effect on the distances., group: noise, say: Every feature adds to the distance.}
solution: |
  With $k = 1$ each training point is its own neighbour, and with $k = n$ the overall majority always wins; between them,
  a larger $k$ smooths. Predictions depend on the order of the distances, which every feature and its scale affect.
