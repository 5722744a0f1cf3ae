title: A discounted return
tags: [rl, poll]
params:
  rewards: '[integer(1, 6), integer(1, 8), integer(1, 8), 4 * integer(1, 4)]'
  gamma: choice(0.4, 0.6, 0.8, 0.9)
steps:
  G: discounted_return(rewards, gamma)
prompt: |
  An agent receives the rewards << rewards >>, and then the episode ends. The first reward is not discounted. With
  $\gamma = << gamma >>$, what is the return?
parts:
  return: {kind: choice, answer: G, options: 4}
solution: Each later step multiplies its reward by one more factor of $\gamma$.
