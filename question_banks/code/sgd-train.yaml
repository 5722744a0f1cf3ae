title: Training logistic regression by SGD
tags: [code, logistic, gradient]
params:
  X: integer_matrix(4, 3, -20, 20) / 10
  y: integers(4, 0, 1)
  rate: choice(0.1, 0.2, 0.5)
  epochs: integer(1, 3)
steps:
  step: rate
  w0: '[0, 0, 0]'
  w1: w0 - step * (sigmoid(dot(w0, X[0])) - y[0]) * X[0]
  w2: w1 - step * (sigmoid(dot(w1, X[1])) - y[1]) * X[1]
  w3: w2 - step * (sigmoid(dot(w2, X[2])) - y[2]) * X[2]
  w4: w3 - step * (sigmoid(dot(w3, X[3])) - y[3]) * X[3]
  w5: w4 - step * (sigmoid(dot(w4, X[0])) - y[0]) * X[0]
  w6: w5 - step * (sigmoid(dot(w5, X[1])) - y[1]) * X[1]
  w7: w6 - step * (sigmoid(dot(w6, X[2])) - y[2]) * X[2]
  w8: w7 - step * (sigmoid(dot(w7, X[3])) - y[3]) * X[3]
  w9: w8 - step * (sigmoid(dot(w8, X[0])) - y[0]) * X[0]
  w10: w9 - step * (sigmoid(dot(w9, X[1])) - y[1]) * X[1]
  w11: w10 - step * (sigmoid(dot(w10, X[2])) - y[2]) * X[2]
  w12: w11 - step * (sigmoid(dot(w11, X[3])) - y[3]) * X[3]
  trained: '[w4, w8, w12][epochs - 1]'
prompt: |
  Train logistic regression by stochastic gradient descent, and return the weights. Start from zero, and make `epochs`
  passes over the rows of `X` in order, with one step of size `rate` for each row. The labels `y` are 0 or 1, and
  there is no bias.
parts:
  code: {kind: code, function: train_sgd, inputs: [X, y, rate, epochs], answer: trained}
mistakes:
  one_epoch:
    set: {trained: w4}
    say: That makes one pass, whatever `epochs` is.
  divided_by_n:
    set: {step: rate / 4}
    say: A step on one example is not divided by the number of examples.
  uphill:
    set: {step: -rate}
    say: Descent subtracts the gradient.
solution: |
  Use two loops, over the epochs and over the rows. Each step uses the weights that the step before it left.
