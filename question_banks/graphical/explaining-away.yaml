title: Explaining away
tags: [graphical, inference, figure]
params:
  r: decimal(0.1, 0.4, 0.1)
  s: decimal(0.2, 0.5, 0.1)
  t: '[0.1, decimal(0.6, 0.8, 0.1), decimal(0.6, 0.8, 0.1), 0.9]'
steps:
  wet: dot(t, [(1 - r) * (1 - s), (1 - r) * s, r * (1 - s), r * s])
  rain: r * ((1 - s) * t[2] + s * t[3]) / wet
  both: r * t[3] / (r * t[3] + (1 - r) * t[1])
labels: {wet: P(W = 1), rain: P(R = 1 \mid W = 1), both: 'P(R = 1 \mid W = 1, S = 1)'}
prompt: |
  Rain ($R$) and a spill ($S$) can each make a floor wet ($W$). All three are 0 or 1, with $P(R = 1) = << r >>$ and
  $P(S = 1) = << s >>$.

  << plot_graph([["R", "W"], ["S", "W"]]) >>
  << table([t], ["$(R, S)$", [0, 0], [0, 1], [1, 0], [1, 1]], ["$P(W = 1 \mid R, S)$"]) >>
parts:
  wet: {kind: number, ask: What is $P(W = 1)$?, answer: wet, decimals: 3}
  rain: {kind: number, ask: What is $P(R = 1 \mid W = 1)$?, answer: rain, decimals: 3}
  both: {kind: number, ask: 'What is $P(R = 1 \mid W = 1, S = 1)$?', answer: both, decimals: 3}
mistakes:
  joint_only: {set: {rain: 'r * ((1 - s) * t[2] + s * t[3])'}, say: Divide by the probability of the evidence.}
  still_independent: {set: {both: rain}, say: 'Once the floor is known to be wet, the two causes are dependent.'}
solution: Write $r$ and $s$ for the two priors. A wet floor makes rain likelier. Learning of a spill accounts for the floor, and the probability of rain falls again.
examples:
  - with: {r: 0.1, s: 0.3, t: '[0.1, 0.8, 0.6, 0.9]'}
    expect: {wet: 0.348, rain: 0.19828, both: 0.11111}
