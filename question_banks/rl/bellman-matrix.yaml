title: The Bellman equation in matrix form
tags: [rl, derivation]
symbols: {P: 'matrix(n, n, "probabilities")', r: vector(n), v: vector(n), gamma: [0.1, 0.95]}
steps:
  backup: r + gamma * P @ v
  V: root(backup - v, v, inverse(identity(n) - gamma * P) @ r)
labels: {backup: "v'", V: v^\pi}
prompt: |
  Under a fixed policy, $P_{ij}$ is the probability of moving from state $i$ to state $j$, and $r_i$ is the expected reward for the step from
  state $i$. The discount factor is $\gamma < 1$, and the first reward is not discounted.
parts:
  backup: {kind: formula, ask: The vector $v$ estimates each state's value. Give the estimate after one Bellman backup of all the states., answer: backup}
  values: {kind: formula, ask: 'Give the exact vector of values, without using $v$.', answer: V}
mistakes:
  transposed: {set: {backup: r + gamma * transpose(P) @ v, V: inverse(identity(n) - gamma * transpose(P)) @ r}, say: Row $i$ of $P$ averages over the states that follow $i$.}
  reward_discounted: {set: {backup: gamma * (r + P @ v), V: gamma * inverse(identity(n) - gamma * P) @ r}, say: The first reward is not discounted.}
solution: The exact values are the fixed point of the backup, so $(I - \gamma P)\, v = r$.
