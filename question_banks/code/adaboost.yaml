title: A round of AdaBoost in code
tags: [code, ensembles]
params:
  n: integer(4, 7)
  weights: distribution(n, 0.05)
  y: 2 * integers(n, 0, 1) - 1
  predicted: 2 * integers(n, 0, 1) - 1
where: 0 < error < 0.5
steps:
  error: sum(weights * (y != predicted))
  alpha: ln((1 - error) / error) / 2
  raw: weights * exp(-alpha * y * predicted)
  result: '[alpha, raw / sum(raw)]'
prompt: |
  A weak classifier `predicted` these labels, and the true ones are `y`. Both are $\pm 1$, and the examples' `weights`
  add up to 1. Return AdaBoost's vote $\alpha$ for the classifier, and the new weights, which add up to 1 again.
parts:
  code: {kind: code, function: adaboost_round, inputs: [weights, y, predicted], answer: result}
mistakes:
  half_dropped:
    set: {alpha: ln((1 - error) / error)}
    say: The vote is half the log-odds.
  not_normalized:
    set: {result: '[alpha, raw]'}
    say: Scale the new weights so that they add up to 1.
  error_unweighted:
    set: {error: mean(y != predicted)}
    say: The error adds the weights of the wrong examples, and does not count them.
solution: |
  With the weighted error $\epsilon$, the vote is $\alpha = \frac{1}{2}\ln\frac{1 - \epsilon}{\epsilon}$. Multiply
  each weight by $e^{-\alpha y \hat y}$, and divide by the sum.
