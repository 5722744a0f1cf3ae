title: A positive test and a rare fault
tags: [bayes]
params:
  prior: choice(0.01, 0.02, 0.04, 0.05, 0.1)
  hit: choice(0.8, 0.85, 0.9, 0.95, 0.99)
  alarm: choice(0.02, 0.05, 0.1, 0.15, 0.2)
steps:
  flagged: prior * hit + (1 - prior) * alarm
  once: prior * hit / flagged
  twice: once * hit / (once * hit + (1 - once) * alarm)
labels: {prior: P(C), hit: P(F \mid C), alarm: P(F \mid \neg C), flagged: P(F), once: P(C \mid F), twice: 'P(C \mid F, F)'}
prompt: |
  Of the tiles that a kiln makes, << percent(prior) >> are cracked. A scan flags << percent(hit) >> of cracked tiles and
  << percent(alarm) >> of uncracked ones. Repeated scans of a tile are conditionally independent, given whether it is cracked.
parts:
  flagged: {kind: number, ask: What is the probability that a scan flags a random tile?, answer: flagged, sigfigs: 3}
  once: {kind: number, ask: What is the probability that a flagged tile is cracked?, answer: once, sigfigs: 3}
  twice: {kind: number, ask: A second scan flags that tile too. What is the probability now that it is cracked?, answer: twice, decimals: 2}
mistakes:
  base_rate_ignored: {set: {once: hit / (hit + alarm)}, say: Weight each kind of tile by how common it is.}
  reversed: {set: {once: hit}, say: 'That is the chance of a flag given a crack, not of a crack given a flag.'}
  flags_independent: {set: {twice: prior * hit^2 / flagged^2}, say: The scans are independent only given the tile's state.}
solution: Write $C$ for cracked and $F$ for flagged. The posterior after one scan is the prior for the next.
examples:
  - with: {prior: 0.1, hit: 0.95, alarm: 0.05}
    expect: {flagged: 0.14, once: 0.67857, twice: 0.97568}
