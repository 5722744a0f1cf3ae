title: Two sweeps of value iteration
tags: [rl, planning]
params:
  P: '[[distribution(2, 0.2), distribution(2, 0.2)] for action in range(2)]'
  R: '[base + distinct_integers(2, 0, 2) for base in shuffled([integer(-2, 0), integer(5, 8)])]'
  gamma: choice(0.5, 0.8)
# In some state, the action with the best immediate reward is not the best one.
where: 'V2 != [max(R[s]) + gamma * dot(P[argmax(R[s])][s], V1) for s in range(2)]'
steps:
  m: mdp(P, R, gamma)
  V1: value_iteration(m, 1)
  V2: value_iteration(m, 2)
prompt: |
  A Markov decision process has two states, two actions and the discount factor $\gamma = << gamma >>$. Value iteration starts from
  $V_0 = (0, 0)$ and sets $V_{k+1}(s) = \max_a \left[R(s, a) + \gamma \sum_t P(t \mid s, a)\, V_k(t)\right]$.
  << table([concat(s, a, R[s][a], P[a][s]) for s in range(2) for a in range(2)],
           ["state $s$", "action $a$", "$R(s, a)$", "$P(0 \mid s, a)$", "$P(1 \mid s, a)$"]) >>
parts:
  first: {kind: matrix, ask: 'What is $V_1$, for states 0 and 1?', answer: V1}
  second: {kind: matrix, ask: 'What is $V_2$, for states 0 and 1?', answer: V2, decimals: 2, points: 2}
solution: The first sweep sees only the rewards. The second adds the discounted mean of $V_1$ under each action.
examples:
  - with: {P: '[[[0.4, 0.6], [0.6, 0.4]], [[0.6, 0.4], [0.2, 0.8]]]', R: '[[5, -2], [4, 1]]', gamma: 0.8}
    expect: {first: '[5, 4]', second: '[8.52, 7.68]'}
