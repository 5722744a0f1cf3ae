title: Probabilities from a logistic model
tags: [code, logistic]
params:
  n: integer(3, 6)
  X: integer_matrix(n, 3, -20, 20) / 10
  w: integers(3, -15, 15) / 10
  b: integer(-15, 15) / 10
steps:
  scores: X @ w + b
  p: sigmoid(scores)
prompt: |
  A logistic model has the weights `w` and the bias `b`. Return its probability of the label 1 for each row of `X`.
parts:
  code: {kind: code, function: predict_proba, inputs: [X, w, b], answer: p}
mistakes:
  bias_dropped:
    set: {scores: X @ w}
    say: Add the bias to each score.
  sigmoid_sign:
    set: {p: sigmoid(-scores)}
    say: 'The sigmoid is $1/(1 + e^{-z})$, with a minus sign in the exponent.'
  gave_scores:
    set: {p: scores}
    say: Those are the scores. Pass them through the sigmoid.
solution: |
  The scores are $z = Xw + b$, and the probabilities are $1/(1 + e^{-z})$.
