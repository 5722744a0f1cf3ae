title: Optimal values with two states
tags: [rl, planning, figure]
params:
  stay: distinct_integers(2, 1, 8)
  move: integers(2, -4, 3)
  gamma: choice(0.5, 0.75, 0.8, 0.9)
steps:
  m: mdp([identity(2), [[0, 1], [1, 0]]], transpose([stay, move]), gamma)
  forever: stay / (1 - gamma)
  V: optimal_values(m)
  policy: optimal_policy(m)
labels: {forever: 'V^\text{stay}', V: V^*, policy: \pi^*}
prompt: |
  In each of the states 0 and 1, an agent may stay (action 0) or move to the other state (action 1). Each arrow shows its
  reward. The process never ends, the discount factor is $\gamma = << gamma >>$, and the first reward is not discounted.

  << plot_graph([[0, 0, stay[0]], [1, 1, stay[1]], [0, 1, move[0]], [1, 0, move[1]]]) >>
parts:
  forever: {kind: matrix, ask: What are the values of states 0 and 1 under the policy that always stays?, answer: forever, decimals: 2}
  values: {kind: matrix, ask: What are the optimal values of states 0 and 1?, answer: V, decimals: 2}
  policy: {kind: matrix, ask: 'What is the optimal action, 0 or 1, in state 0 and in state 1?', answer: policy, scoring: all_or_nothing}
solution: A reward $r$ for ever is worth $r / (1 - \gamma)$. Moving is better if its reward, plus the discounted value of the other state, beats that.
examples:
  - with: {stay: '[4, 5]', move: '[1, -3]', gamma: 0.8}
    expect: {forever: '[20, 25]', values: '[21, 25]', policy: '[1, 0]'}
