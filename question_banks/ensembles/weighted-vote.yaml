title: The vote of three boosted stumps
tags: [ensembles, boosting]
params:
  errors: distinct_integers(3, 2, 9) / 20
  h: shuffled([1, -1, choice(1, -1)])
  luck: integer(1, 100)
# The weighted vote usually agrees with a plain majority, so most such draws are passed over.
where: [abs(score) > 0.05, score * sum(h) < 0 or luck <= 20]
steps:
  alpha: '[adaboost_alpha(error) for error in errors]'
  score: dot(alpha, h)
prompt: |
  AdaBoost has trained three decision stumps. Each gets the weight $\alpha = \frac{1}{2}\ln\frac{1 - \epsilon}{\epsilon}$, where $\epsilon$ is
  its weighted error in its own round. The table also gives their predictions for a new example $x$.
  << table([errors, h], ["stump", 1, 2, 3], ["error", "$h(x)$"]) >>
parts:
  votes: {kind: matrix, ask: 'What are the three weights $(\alpha_1, \alpha_2, \alpha_3)$?', answer: alpha, decimals: 3}
  score: {kind: number, ask: What is the ensemble's score $\sum_t \alpha_t h_t(x)$?, answer: score, abs_tol: 0.005}
  label: {kind: choice, ask: What does the ensemble predict?, answer: score > 0, options: [{value: true, text: Positive}, {value: false, text: Negative}]}
mistakes:
  equal_votes: {set: {score: sum(h)}, say: Each prediction is multiplied by its stump's weight $\alpha$., shortcut: true}
solution: The ensemble predicts the sign of the score, so one accurate stump can outvote two weak ones.
examples:
  - with: {errors: '[0.4, 0.45, 0.3]', h: '[-1, -1, 1]'}
    expect: {votes: '[0.20273, 0.10034, 0.42365]', score: 0.12058, label: true}
