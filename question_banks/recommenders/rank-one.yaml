title: Factors that fit the known ratings
tags: [recommenders, example]
params: {u: 'distinct_integers(2, 1, 4)', v: 'distinct_integers(3, 1, 5)'}
steps:
  R: outer(u, v)
  factors: concat(u, v)
  missing: R[1, 2]
labels: {R: off, factors: '(u_1, u_2, v_1, v_2, v_3)', missing: u_2 v_3}
prompt: |
  A rank-one model predicts that user $i$ gives item $j$ the score $u_i v_j$. Four scores are known.

  << table([[R[0, 0], "?", R[0, 2]], [R[1, 0], R[1, 1], "?"]], ["", "item 1", "item 2", "item 3"], ["user 1", "user 2"]) >>
parts:
  factors:
    kind: matrix
    ask: Give $(u_1, u_2, v_1, v_2, v_3)$ that fit all four known scores.
    answer: factors
    accept: all([abs(response[i] * response[2 + j] - R[i, j]) < 0.02 for i, j in [[0, 0], [0, 2], [1, 0], [1, 1]]])
  missing: {kind: number, ask: What score does the model predict for user 2 and item 3?, answer: missing}
solution: Fix $u_1 = 1$, and each known score then gives one more factor. Multiplying $u$ by a number and dividing $v$ by it changes no prediction, so the factors are not unique but the prediction is.
