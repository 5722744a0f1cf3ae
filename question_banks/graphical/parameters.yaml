title: The size of a Bayesian network
tags: [graphical, figure, poll]
params:
  edges: acyclic_graph(shuffled(["A", "B", "C", "D", "E"]), integer(4, 6))
  v: integer(3, 4)
# Reading the arrows backwards must not reach the key.
where: graph_parameters([[b, a] for a, b in edges], v) != count
steps:
  count: graph_parameters(edges, v)
prompt: |
  Each variable of this Bayesian network takes << v >> values. How many free parameters do its conditional probability tables have in total?

  << plot_graph(edges) >>
parts:
  count: {kind: choice, answer: count, options: 4}
solution: A node has a distribution for each setting of its parents, and a distribution over $v$ values has $v - 1$ free numbers.
examples:
  - with: {edges: '[["A", "C"], ["D", "C"], ["B", "C"], ["B", "E"]]', v: 4}
    expect: {count: 213}
