title: Discounted returns in code
tags: [code, rl]
params:
  n: integer(3, 7)
  rewards: integers(n, -3, 5)
  gamma: choice(0.5, 0.8, 0.9)
steps:
  returns: '[sum([gamma^(k - t) * rewards[k] for k in range(t, n)]) for t in range(n)]'
prompt: |
  An episode earned the `rewards` $r_0, r_1, \dots$. Return, for each time $t$, the return
  $G_t = r_t + \gamma r_{t+1} + \gamma^2 r_{t+2} + \cdots$.
parts:
  code: {kind: code, function: discounted_returns, inputs: [rewards, gamma], answer: returns, floats: [rewards]}
mistakes:
  from_the_start:
    set: {returns: '[sum([gamma^k * rewards[k] for k in range(t, n)]) for t in range(n)]'}
    say: The discount counts from time $t$, and not from the start of the episode.
  reversed:
    set: {returns: '[sum([gamma^(k - t) * rewards[k] for k in range(t, n)]) for t in n - 1 - range(n)]'}
    say: The returns are in reverse order.
solution: |
  Go backwards from the end, with $G_t = r_t + \gamma G_{t+1}$.
