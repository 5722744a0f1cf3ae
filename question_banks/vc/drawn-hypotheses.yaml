title: The labellings that a few hypotheses make
tags: [vc, labellings, figure]
params:
  pts: points(3, 0, 6)
  # No two lines are parallel, since the arrows of close parallel lines run into each other.
  slants: shuffled([choice(1, -1) * [1, 0], choice(1, -1) * [0, 1], choice(1, -1) * [1, 1], choice(1, -1) * [1, -1]])
  offsets: integers(4, -2, 1) + 0.5
steps:
  centre: '[round(mean([pts[0][0], pts[1][0], pts[2][0]])), round(mean([pts[0][1], pts[1][1], pts[2][1]]))]'
  lines: >-
    [[slants[0][0], slants[0][1], offsets[0] - sum(slants[0] * centre)],
     [slants[1][0], slants[1][1], offsets[1] - sum(slants[1] * centre)],
     [slants[2][0], slants[2][1], offsets[2] - sum(slants[2] * centre)],
     [slants[3][0], slants[3][1], offsets[3] - sum(slants[3] * centre)]]
  rows: predictions(lines, pts)
  count: labellings(listed(rows), [0, 1, 2])
labels: {centre: off, lines: off, count: "|H(S)|"}
where: max(max(abs(pts[0] - pts[1])), max(abs(pts[0] - pts[2]))) >= 5
prompt: |
  $H$ holds only the four linear separators in the figure. Each is positive on the side to which its arrow points.
  $S = \{x_1, x_2, x_3\}$.

  << plot_points(pts, separators=lines) >>
parts:
  first:
    kind: labelling
    ask: What labels does $h_1$ give to $x_1, x_2, x_3$?
    length: 3
    accept: response == rows[0]
  count:
    kind: number
    ask: What is $|H(S)|$, the number of different labellings of $S$ that $H$ produces?
    answer: count
    options: 4
    range: [1, 8]
solution: |
  | hypothesis | labels of $x_1, x_2, x_3$ |
  |---|---|
  <% for i in range(4) %>
  | $h_<< i + 1 >>$ | $<< signs(rows[i]) >>$ |
  <% endfor %>

  Equal rows count once. Four hypotheses can never shatter $S$, which has eight labellings.
examples:
  - with: {pts: "[[0, 0], [6, 0], [3, 6]]", slants: "[[1, 0], [1, -1], [0, 1], [-1, 0]]", offsets: "[-0.5, -1.5, 0.5, 1.5]"}
    expect: {first: -+-, count: 3}
