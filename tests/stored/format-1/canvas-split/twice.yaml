params: {a: "integer(21, 90)"}
steps: {double: 2 * a, more: double + 5, seventh: a / 7}
prompt: Start from << a >>.
parts:
  first: {kind: number, answer: double, ask: Double it.}
  second: {kind: number, answer: more, ask: Add 5 to << double >>., points: 2}
  third: {kind: number, answer: seventh, ask: Divide the start by 7., decimals: 2}
