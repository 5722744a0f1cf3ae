title: Why two fairness criteria conflict
tags: [fairness]
params: {p: 'distinct_integers(2, 1, 6) / 10', TPR: 'choice(0.6, 0.75, 0.8, 0.9)', FPR: 'choice(0.1, 0.15, 0.2, 0.25)'}
where: needed < 0.9
steps:
  precisions: p * TPR / (p * TPR + (1 - p) * FPR)
  needed: FPR * (p[1] / (1 - p[1])) / (p[0] / (1 - p[0]))
labels: {precisions: off, needed: FPR_B}
prompt: |
  The share of positives is << p[0] >> in group A and << p[1] >> in group B. In both groups, a classifier has the true positive rate << TPR >> and the
  false positive rate << FPR >>, so it satisfies equalized odds.
parts:
  precisions: {kind: matrix, ask: What is its precision in group A and in group B?, answer: precisions, decimals: 3}
  needed: {kind: number, ask: 'Keep group A and both true positive rates as they are. Which false positive rate in group B would make the two precisions equal?', answer: needed, decimals: 3}
mistakes:
  base_rates_ignored: {set: {precisions: '[1, 1] * TPR / (TPR + FPR)'}, say: Weight each rate by the share of the group to which it applies.}
  shares_for_odds: {set: {needed: 'FPR * p[1] / p[0]'}, say: 'The false positive rate must scale with the odds $p / (1 - p)$, not with $p$.'}
solution: The odds that a positive prediction is right are $\frac{p}{1 - p} \cdot \frac{TPR}{FPR}$. If the base rates differ, an imperfect classifier cannot have equal error rates and equal precision at once.
