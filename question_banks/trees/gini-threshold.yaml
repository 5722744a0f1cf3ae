title: Gini impurity at a threshold
tags: [trees, gini]
params:
  x: sorted(distinct_integers(7, 10, 40))
  y: shuffled(concat("yes", "yes", "no", "no", [choice("yes", "no") for i in range(3)]))
  t: x[integer(1, 4)] + 0.5
where: gini(y) - split_gini(y, [value < t for value in x]) > 0.02
steps:
  side: '["below" if value < t else "above" for value in x]'
  parent: gini(y)
  children: split_gini(y, side)
  fall: parent - children
prompt: |
  A grower records the height of seven seedlings, and whether each one flowered. The Gini impurity of a node is
  $1 - \sum_k p_k^2$, where $p_k$ is the share of class $k$. Split the seedlings at a height of << t >> cm.
  << table([x, y], concat("seedling", range(1, 8)), ["height (cm)", "flowered"]) >>
parts:
  parent: {kind: number, ask: What is the Gini impurity before the split?, answer: parent, decimals: 3}
  children: {kind: number, ask: 'What is the mean Gini impurity of the two branches, weighted by their sizes?', answer: children, decimals: 3}
  fall: {kind: number, ask: By how much does the split lower the impurity?, answer: fall, decimals: 3}
solution: Sort the seedlings into the two branches, find each branch's impurity, and weight it by its share of the seven.
examples:
  - with: {x: '[10, 11, 16, 22, 30, 37, 40]', y: '["no", "no", "no", "yes", "yes", "no", "yes"]', t: 16.5}
    expect: {parent: 0.4898, children: 0.21429, fall: 0.27551}
