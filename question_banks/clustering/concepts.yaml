title: What k-means guarantees
tags: [clustering, k-means, poll]
prompt: The $k$-means objective is the sum of squared distances to the nearest centre. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: No step of the algorithm raises the objective., correct: true, group: falls}
      - {text: Moving the centres to the means can raise the objective., group: falls, say: The mean minimizes the squared distances.}
      - {text: The result can depend on the starting centres., correct: true, group: start}
      - {text: The algorithm always finds the lowest objective., group: start, say: It can stop at a local minimum.}
      - {text: The lowest possible objective never rises with $k$., correct: true, group: k}
      - {text: The lowest possible objective is least at the true $k$., group: k, say: It keeps falling as centres are added.}
      - {text: The boundary between two clusters is flat., correct: true, group: shape}
      - {text: Two centres can separate a ring from a blob inside it., group: shape, say: Each cluster's region is convex.}
      - {text: Rescaling one feature can change the clusters., correct: true, group: scale}
      - {text: Shifting data and centres alike can change the clusters., group: scale, say: A shift changes no distance.}
solution: |
  Both halves of a step lower the objective or leave it, so the algorithm settles, perhaps at a local minimum. Its regions
  are convex and depend only on distances. More centres always fit at least as well, so the objective cannot choose $k$.
