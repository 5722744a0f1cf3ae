title: The best threshold on a numeric feature
tags: [code, trees]
params:
  n: integer(6, 10)
  x: distinct_integers(n, 1, 60) / 10
  y: integers(n, 0, 1)
steps:
  order: sorted(x)
  cuts: '[(order[i] + order[i + 1]) / 2 for i in range(n - 1)]'
  sides: '[[y[x < cut], y[x > cut]] for cut in cuts]'
  impurities: '[sum([len(side) * mean(side) * (1 - mean(side)) for side in pair]) for pair in sides]'
  place: argmin(impurities)
  threshold: cuts[place]
prompt: |
  `x` holds a numeric feature with no repeated value, and `y` holds labels 0 and 1. The candidate thresholds lie
  halfway between neighbouring values of the feature. Return the one whose two sides have the least Gini impurity,
  weighted by their sizes. There is no tie.
parts:
  code: {kind: code, function: best_threshold, inputs: [x, y], answer: threshold}
mistakes:
  not_halfway:
    set: {threshold: 'order[place]'}
    say: The threshold lies halfway between two values, and is not one of them.
  unweighted:
    set: {impurities: '[sum([mean(side) * (1 - mean(side)) for side in pair]) for pair in sides]'}
    say: Weight each side's impurity by its number of examples.
  gave_position:
    set: {threshold: place}
    say: Return the threshold, and not its position among the candidates.
solution: |
  Sort the values and take the midpoints. A side with a share $p$ of ones has impurity $2p(1 - p)$. Weight the two
  sides by their sizes, and keep the least.
