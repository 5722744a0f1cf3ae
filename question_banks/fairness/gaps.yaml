title: Three measures of fairness
tags: [fairness]
params:
  sizes: distinct_integers(4, 2, 8) * 10
  rates: '[decimal(0.6, 0.9, 0.1), decimal(0.1, 0.4, 0.1), decimal(0.5, 0.9, 0.1), decimal(0.1, 0.4, 0.1)]'
where: 'min(abs([parity, opportunity, predictive])) > 0.02'
steps:
  counts: transpose([sizes * rates, sizes * (1 - rates)])
  parity: demographic_parity_gap(counts[:2], counts[2:])
  opportunity: equal_opportunity_gap(counts[:2], counts[2:])
  predictive: predictive_parity_gap(counts[:2], counts[2:])
labels: {counts: off, parity: '\text{gap (a)}', opportunity: '\text{gap (b)}', predictive: '\text{gap (c)}'}
prompt: |
  A classifier has these outcomes in two groups. Each fairness criterion below asks that one rate be equal in both groups. Give that rate in group A minus that rate in group B.

  << table([concat(counts[0], counts[1]), concat(counts[2], counts[3])], ["group", "true positives", "false negatives", "false positives", "true negatives"], ["A", "B"]) >>
parts:
  parity: {kind: number, ask: What is the gap for demographic parity?, answer: parity, decimals: 2}
  opportunity: {kind: number, ask: What is the gap for equal opportunity?, answer: opportunity, decimals: 2}
  predictive: {kind: number, ask: What is the gap for predictive parity?, answer: predictive, decimals: 2}
solution: Demographic parity compares the shares that are predicted positive, equal opportunity the true positive rates, and predictive parity the precisions.
