title: The VC dimension of a listed class
tags: [vc, finite, labellings]
params:
  all: >-
    shuffled([[1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1], [-1, 1, 1], [-1, 1, -1], [-1, -1, 1], [-1, -1, -1]])
  size: choice(4, 4, 4, 5)
  pair: sorted(distinct_integers(2, 0, 2))
steps:
  rows: all[:size]
  H: listed(rows)
  count: labellings(H, pair)
  d: vc(H)
  witness: shattered_set(H)
labels: {rows: off, count: "off", d: "off"}
prompt: |
  There are only three possible inputs, and $H$ holds these hypotheses:

  | hypothesis | $x_1$ | $x_2$ | $x_3$ |
  |---|---|---|---|
  <% for row in rows %>
  | $h_<< loop.index >>$ | $<< signs([row[0]]) >>$ | $<< signs([row[1]]) >>$ | $<< signs([row[2]]) >>$ |
  <% endfor %>
parts:
  count:
    kind: number
    ask: How many different labellings does $H$ give to the pair $x_<< pair[0] + 1 >>, x_<< pair[1] + 1 >>$?
    answer: count
    options: 4
    range: [1, 5]
  dimension:
    kind: number
    ask: What is the VC dimension of $H$?
    answer: d
    options: 4
    range: [0, 5]
solution: |
  The columns $x_<< pair[0] + 1 >>$ and $x_<< pair[1] + 1 >>$ hold << count >> different pairs of signs.

  <% if d == 2 %>
  The columns $x_<< witness[0] + 1 >>$ and $x_<< witness[1] + 1 >>$ hold all four pairs, so those two points are shattered. All
  three points would need eight hypotheses, so the VC dimension is 2.
  <% else %>
  The column $x_<< witness[0] + 1 >>$ holds both signs, so one point is shattered. No two columns hold all four pairs, so
  the VC dimension is 1.
  <% endif %>
examples:
  - with: {all: "[[1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1]]", size: 4, pair: "[0, 1]"}
    expect: {count: 2, dimension: 2}
