title: Optimal values in a grid world
tags: [rl, planning, figure]
params:
  # A wall stands between the two cells and the exits, or ignoring the walls would do.
  left: shuffled(["A", "B", ".", "."])
  right: shuffled([10 * integer(1, 4), -10, ".", "."])
  walled: '[concat(left[i:i + 2], ["#"], right[i:i + 2]) for i in [0, 2]]'
  passage: '[[".", ".", ".", ".", "."]]'
  cells: choice(concat(walled, passage), concat(passage, walled))
  gamma: choice(0.7, 0.8, 0.9)
where: ['min(A, B) > 0.5', A != B]
steps:
  V: grid_values(cells, gamma)
  A: '[V[i][j] for i in range(3) for j in range(len(cells[0])) if cells[i][j] == "A"][0]'
  B: '[V[i][j] for i in range(3) for j in range(len(cells[0])) if cells[i][j] == "B"][0]'
labels: {A: V^*(A), B: V^*(B)}
prompt: |
  An agent moves up, down, left or right, and its moves never fail. It cannot enter a wall (a crossed cell) or leave the grid. The
  move into a numbered cell earns that number and ends the episode, and every other move earns 0. The discount factor is
  $\gamma = << gamma >>$, and the first move's reward is not discounted.

  << plot_grid(cells) >>
parts:
  a: {kind: number, ask: What is the optimal value of cell A?, answer: A, decimals: 2}
  b: {kind: number, ask: What is the optimal value of cell B?, answer: B, decimals: 2}
solution: A cell that is $d$ moves from the good exit, by the shortest route that avoids the bad one, is worth $\gamma^{d-1}$ times that exit's reward.
examples:
  - with: {cells: '[["A", ".", 40, "#"], ["B", ".", -10, "."], [".", "#", ".", "."]]', gamma: 0.9}
    expect: {a: 36, b: 32.4}
