title: An essay
parts:
  why: {kind: text, ask: Why generalize?, points: 2}
solution: SOLUTION-MARKER Any sound reason.
