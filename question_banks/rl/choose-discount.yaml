title: A discount factor that picks the middle path
tags: [rl, example]
params: {now: 'integer(2, 6)', ratio: 'choice(2, 2.5, 4)', later: 'choice(2.25, 2.5, 3, 4)'}
steps:
  rewards: now * [1, ratio, ratio * later]
  gamma: round((1 / ratio + 1 / sqrt(later)) / 2, 2)
where: 1 / sqrt(later) - 1 / ratio > 0.06
labels: {rewards: off, gamma: off}
prompt: |
  An agent chooses one of three paths, each of which pays once and ends the episode. Path A pays << rewards[0] >> at once, with no discount. Path B pays
  << rewards[1] >> one step later than A would, and path C pays << rewards[2] >> three steps later than A would.
parts:
  discount:
    kind: number
    ask: Give a discount factor $\gamma$ between 0 and 1 with which path B is strictly better than both of the others.
    answer: gamma
    accept: 0 < response < 1 and rewards[1] * response > max(rewards[0], rewards[2] * response^3)
solution: B beats A if $\gamma > << 1 / ratio >>$, and it beats C if $\gamma^2 < << fraction(1 / later) >>$. A small discount factor is impatient, and a large one waits for C.
