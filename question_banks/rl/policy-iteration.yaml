title: One step of policy iteration
tags: [rl, planning]
params:
  R: '[base + distinct_integers(2, 0, 3) for base in shuffled([integer(-2, 0), integer(4, 7)])]'
  p: choice(0.5, 0.8, 1)
  gamma: choice(0.5, 0.8)
  policy: choice([0, 1], [1, 0], [1, 1])
  luck: integer(1, 100)
where: [improved != policy, 'improved != argmax(R, axis=1) or luck <= 35']
steps:
  m: mdp([identity(2), [[1 - p, p], [p, 1 - p]]], R, gamma)
  V: policy_values(m, policy)
  improved: improved_policy(m, policy)
labels: {V: V^\pi, improved: "\\pi'"}
prompt: |
  A Markov decision process has the states 0 and 1. Action 0 stays in the same state. Action 1 moves to the other state<% if p < 1 %> with probability << p >>, and otherwise stays<% endif %>.
  The discount factor is $\gamma = << gamma >>$, and the first reward is not discounted. The policy $\pi$ takes action << policy[0] >> in state 0 and action << policy[1] >> in state 1.

  << table(R, ["reward", "action 0", "action 1"], ["state 0", "state 1"]) >>
parts:
  values: {kind: matrix, ask: What are the exact values of states 0 and 1 under $\pi$?, answer: V, decimals: 2, points: 2}
  improved: {kind: matrix, ask: 'After one step of policy improvement, which action does the new policy take in state 0 and in state 1?', answer: improved, scoring: all_or_nothing}
solution: Policy evaluation solves one linear equation for each state. Improvement then takes the action with the highest reward plus discounted value under $\pi$.
