title: An epsilon-greedy policy
tags: [rl, q-learning]
params:
  Q: distinct_integers(integer(4, 5), -2, 9)
  eps: choice(0.1, 0.2, 0.4)
steps:
  n: len(Q)
  greedy: 1 - eps + eps / n
  expected: greedy * max(Q) + eps / n * (sum(Q) - max(Q))
labels: {n: off, greedy: 'P(\text{best})', expected: '\mathbb{E}[Q]'}
prompt: |
  In some state, the << n >> actions have the Q-values << Q >>. With probability $\epsilon = << eps >>$ an agent picks
  uniformly among all of them, and otherwise it picks the greedy action, the one with the highest Q-value.
parts:
  greedy: {kind: number, ask: What is the probability that it picks the greedy action?, answer: greedy, decimals: 3}
  expected: {kind: number, ask: What is the expected Q-value of the action that it picks?, answer: expected, decimals: 2}
mistakes:
  never_by_chance: {set: {greedy: 1 - eps}, say: The random pick can land on the best action too.}
solution: Every action gets $\epsilon / n$ from exploring, and the best one gets $1 - \epsilon$ besides. The other values sum to $<< sum(Q) - max(Q) >>$.
examples:
  - with: {Q: '[6, -1, 0, 5, 9]', eps: 0.2}
    expect: {greedy: 0.84, expected: 7.96}
