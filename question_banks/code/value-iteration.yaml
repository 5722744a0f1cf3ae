title: A sweep of value iteration in code
tags: [code, rl]
params:
  P: '[[distribution(3) for s in range(3)] for a in range(2)]'
  R: integer_matrix(2, 3, -20, 40) / 10
  V: integers(3, -20, 60) / 10
  gamma: choice(0.5, 0.8, 0.9)
steps:
  action_values: '[R[a] + gamma * (P[a] @ V) for a in range(2)]'
  updated: max(action_values, axis=0)
prompt: |
  The action `a` in the state `s` earns `R[a, s]`, and leads to the state `t` with probability `P[a, s, t]`. Return
  the values after one sweep of value iteration from `V`, with the discount `gamma`. All states are updated at once.
parts:
  code: {kind: code, function: sweep, inputs: [P, R, V, gamma], answer: updated}
mistakes:
  mean_for_max:
    set: {updated: 'mean(action_values, axis=0)'}
    say: A state's value is that of its best action.
  reward_discounted:
    set: {action_values: '[gamma * (R[a] + P[a] @ V) for a in range(2)]'}
    say: The reward comes now, so only the next value is discounted.
solution: |
  Compute $Q(a, s) = R(a, s) + \gamma \sum_t P(a, s, t)\,V(t)$, and take the largest over $a$.
