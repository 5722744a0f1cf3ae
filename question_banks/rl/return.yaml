title: A discounted return
tags: [rl, poll]
params:
  rewards: '[integer(1, 6), integer(1, 8), integer(1, 8), 4 * integer(1, 4)]'
  gamma: choice(0.4, 0.6, 0.8, 0.9)
steps:
  G: discounted_return(rewards, gamma)
  rounded: round(G, 1)
labels: {rounded: off}
prompt: |
  An agent receives the rewards << rewards >>, and then the episode ends. The first reward is not discounted. With
  discount factor $\gamma = << gamma >>$, what is the discounted return, to one decimal place?
parts:
  return: {kind: choice, answer: rounded, options: 4}
solution: Each later step multiplies its reward by one more factor of $\gamma$.
examples:
  - with: {rewards: '[5, 2, 2, 4]', gamma: 0.6}
    expect: {return: 7.8}
