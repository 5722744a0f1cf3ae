title: Two updates of Q-learning
tags: [rl, q-learning]
params:
  entries: distinct_integers(4, 0, 9)
  Q: '[entries[:2], entries[2:]]'
  actions: integers(2, 0, 1)
  rewards: integers(2, -3, 8)
  alpha: choice(0.2, 0.5, 0.4)
  gamma: choice(0.5, 0.8)
where: alpha != gamma and min(abs(first), abs(second)) > 0.05
steps:
  first: q_update(Q[0][actions[0]], rewards[0], Q[1], alpha, gamma)
  second: q_update(Q[1][actions[1]], rewards[1], [first, Q[0][1 - actions[0]]], alpha, gamma)
prompt: |
  An agent runs Q-learning with learning rate $\alpha = << alpha >>$ and discount factor $\gamma = << gamma >>$. Its current Q-table is:
  << table(Q, ["$Q$", "left", "right"], ["state S", "state T"]) >>
parts:
  first:
    kind: number
    ask: In state S it goes << ["left", "right"][actions[0]] >>, receives the reward $<< rewards[0] >>$ and moves to T. What is the new value of Q(S, << ["left", "right"][actions[0]] >>)?
    answer: first
    decimals: 2
  second:
    kind: number
    ask: Next, in state T it goes << ["left", "right"][actions[1]] >>, receives the reward $<< rewards[1] >>$ and moves to S. What is the new value of Q(T, << ["left", "right"][actions[1]] >>)?
    answer: second
    decimals: 2
solution: The target uses the best entry of the next state, whatever the agent does there. The second update sees the first one's result.
examples:
  - with: {Q: '[[7, 0], [2, 1]]', actions: '[0, 1]', rewards: '[5, -2]', alpha: 0.2, gamma: 0.8}
    expect: {first: 6.92, second: 1.5072}
