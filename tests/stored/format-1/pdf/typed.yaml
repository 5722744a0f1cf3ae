params: {n: "integer(2, 90)"}
prompt: Double << n >>.
parts:
  twice: {kind: number, answer: 2 * n}
  why: {kind: text, ask: Why}
