title: One round of AdaBoost
tags: [ensembles, boosting]
params:
  weights: distribution(5, 0.05)
  correct: shuffled([false, choice(true, false), true, true, true])
where: 0.1 <= eps <= 0.4
steps:
  eps: sum([weight for weight, right in zip(weights, correct) if not right])
  alpha: adaboost_alpha(eps)
  updated: adaboost_weights(weights, correct)
labels: {updated: "w'"}
prompt: |
  In AdaBoost, a weak classifier with the weighted error $\epsilon$ gets the weight $\alpha = \frac{1}{2}\ln\frac{1 - \epsilon}{\epsilon}$.
  Each example's weight is multiplied by $e^{\alpha}$ if the classifier is wrong on it and by $e^{-\alpha}$ if it is right, and
  the weights are then normalized to sum to 1.
  << table([weights, ["right" if one else "wrong" for one in correct]], concat("example", range(1, 6)), ["weight", "classifier"]) >>
parts:
  error: {kind: number, ask: What is the weighted error $\epsilon$ in this round?, answer: eps, decimals: 2}
  vote: {kind: number, ask: What is $\alpha$?, answer: alpha, decimals: 3}
  weights: {kind: matrix, ask: What are the new weights of the five examples?, answer: updated, abs_tol: 0.002, points: 2}
mistakes:
  errors_counted: {set: {eps: 'count(correct, false) / 5'}, say: Add the weights of the wrong examples.}
solution: After the update, the wrong examples hold exactly half of the weight.
examples:
  - with: {weights: '[0.4, 0.15, 0.1, 0.25, 0.1]', correct: '[true, true, true, false, false]'}
    expect: {error: 0.35, vote: 0.30952, weights: '[0.30769, 0.11538, 0.07692, 0.35714, 0.14286]'}
