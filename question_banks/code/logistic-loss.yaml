title: The logistic loss in code
tags: [code, logistic]
params:
  n: integer(3, 6)
  X: integer_matrix(n, 3, -20, 20) / 10
  y: integers(n, 0, 1)
  w: integers(3, -15, 15) / 10
steps:
  p: sigmoid(X @ w)
  terms: -(y * ln(p) + (1 - y) * ln(1 - p))
  loss: mean(terms)
prompt: |
  The labels `y` are 0 or 1, and the model gives row $x$ the probability $\sigma(w \cdot x)$ of a 1. Return the mean
  negative log-likelihood, with natural logarithms.
parts:
  code: {kind: code, function: logistic_loss, inputs: [X, y, w], answer: loss}
mistakes:
  no_mean:
    set: {loss: sum(terms)}
    say: Divide by the number of examples.
  zeros_dropped:
    set: {terms: -y * ln(p)}
    say: An example with the label 0 costs $-\ln(1 - p)$.
  sign_dropped:
    set: {loss: -mean(terms)}
    say: That is the log-likelihood. The loss is its negative.
solution: |
  With $p = \sigma(Xw)$, the loss is the mean of $-y \ln p - (1 - y) \ln(1 - p)$.
