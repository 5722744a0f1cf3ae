title: Independence in a Bayesian network
tags: [graphical, independence, figure]
params:
  nodes: shuffled(["A", "B", "C", "D", "E"])
  edges: acyclic_graph(nodes, 5)
  pairs: shuffled([[a, b] for a in nodes for b in nodes[index(nodes, a) + 1:] if [a, b] not in edges])[:3]
  # Each claim is as likely to be true as false.
  given: >-
    [choice([sorted(g) for g in subsets([n for n in nodes if n not in [a, b]]) if d_separated(edges, a, b, g) == holds])
     for a, b in pairs for holds in [choice(true, false)]]
steps:
  holds: '[d_separated(edges, pair[0], pair[1], g) for pair, g in zip(pairs, given)]'
prompt: |
  $X \perp Y \mid S$ means that $X$ and $Y$ are independent given the set $S$, and $X \perp Y$ that they are
  independent when nothing is given. Call a statement true if this Bayesian network guarantees it, and false otherwise.

  << plot_graph(edges) >>
parts:
  first:
    kind: true_false
    ask: '$<< pairs[0][0] >> \perp << pairs[0][1] >><% if given[0] %> \mid \{<< given[0] | join(", ") >>\}<% endif %>$'
    answer: holds[0]
  second:
    kind: true_false
    ask: '$<< pairs[1][0] >> \perp << pairs[1][1] >><% if given[1] %> \mid \{<< given[1] | join(", ") >>\}<% endif %>$'
    answer: holds[1]
  third:
    kind: true_false
    ask: '$<< pairs[2][0] >> \perp << pairs[2][1] >><% if given[2] %> \mid \{<< given[2] | join(", ") >>\}<% endif %>$'
    answer: holds[2]
solution: The independence is guaranteed exactly when every path between the two nodes is blocked.
examples:
  - with:
      edges: '[["D", "A"], ["D", "B"], ["D", "C"], ["A", "C"], ["B", "E"]]'
      pairs: '[["C", "E"], ["A", "E"], ["A", "B"]]'
      given: '[["A", "B", "D"], ["B", "C"], ["C"]]'
    expect: {first: true, second: true, third: false}
