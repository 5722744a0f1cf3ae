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
  An agent runs Q-learning with the rate $\alpha = << alpha >>$ and the discount $\gamma = << gamma >>$. Its table now reads:
  << table(Q, ["$Q$", "left", "right"], ["state S", "state T"]) >>
parts:
  first:
    kind: number
    ask: In S it goes << ["left", "right"][actions[0]] >>, receives $<< rewards[0] >>$ and lands in T. What does the updated entry become?
    answer: first
    decimals: 2
  second:
    kind: number
    ask: Next, in T it goes << ["left", "right"][actions[1]] >>, receives $<< rewards[1] >>$ and lands in S. What does that entry become?
    answer: second
    decimals: 2
solution: The target uses the best entry of the next state, whatever the agent does there. The second update sees the first one's result.
examples:
  - with: {Q: '[[7, 0], [2, 1]]', actions: '[0, 1]', rewards: '[5, -2]', alpha: 0.2, gamma: 0.8}
    expect: {first: 6.92, second: 1.5072}
