title: An essay
prompt: Why must the class be fixed before the sample is drawn?
parts:
  why: {kind: text, points: 3}
solution: SOLUTIONMARK The union bound needs it.
