
parts:
  count: {kind: number, ask: How many axes?, answer: 2}
  plot: {kind: upload, ask: Plot it., rubric: [{say: It has axes., points: 2}]}
