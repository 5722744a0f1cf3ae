title: What k-means guarantees
tags: [clustering, k-means, poll]
prompt: The $k$-means objective is the sum of squared distances to the nearest centre. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: A step of the algorithm cannot increase the objective., correct: true, group: falls}
      - {text: Moving the centres to the means can increase the objective., group: falls, say: The mean minimizes the squared distances.}
      - {text: The result can depend on the initial centres., correct: true, group: start}
      - {text: The algorithm converges to the global minimum of the objective., group: start, say: It can stop at a local minimum.}
      - {text: The lowest possible objective never increases as $k$ grows., correct: true, group: k}
      - {text: The lowest possible objective is reached at the true number of clusters., group: k, say: It keeps falling as centres are added.}
      - {text: The boundary between two clusters is always linear., correct: true, group: shape}
      - {text: 'With $k = 2$, it can separate a ring of points from a cluster inside the ring.', group: shape, say: Each cluster's region is convex.}
      - {text: Rescaling one feature can change the clusters., correct: true, group: scale}
      - {text: Translating the data and the initial centres together can change the clusters., group: scale, say: A shift changes no distance.}
solution: |
  Both halves of a step lower the objective or leave it, so the algorithm settles, perhaps at a local minimum. Its regions
  are convex and depend only on distances. More centres always fit at least as well, so the objective cannot choose $k$.
