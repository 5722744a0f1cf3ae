title: One step of SGD for logistic regression
tags: [code, logistic, gradient]
params:
  d: integer(2, 4)
  x: integers(d, -20, 20) / 10
  y: integer(0, 1)
  w: integers(d, -15, 15) / 10
  rate: choice(0.1, 0.2, 0.5)
steps:
  error: sigmoid(dot(w, x)) - y
  updated: w - rate * error * x
prompt: |
  Return the weights after one step of stochastic gradient descent on the logistic loss of the single example `x`,
  whose label `y` is 0 or 1. The step size is `rate`.
parts:
  code: {kind: code, function: sgd_step, inputs: [w, x, y, rate], answer: updated}
mistakes:
  uphill:
    set: {updated: w + rate * error * x}
    say: Descent subtracts the gradient.
  sigmoid_dropped:
    set: {error: 'dot(w, x) - y'}
    say: The error is $\sigma(w \cdot x) - y$, with the sigmoid.
  rate_ignored:
    set: {updated: w - error * x}
    say: Multiply the gradient by the step size.
solution: |
  The gradient for one example is $(\sigma(w \cdot x) - y)\,x$. Subtract `rate` times that.
