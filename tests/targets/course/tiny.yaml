title: Same title
params:
  k: integer(2, 9)
steps:
  p: k / 100000
  share: k / 11
mistakes:
  percent:
    set: {p: k / 1000}
    say: FEEDBACKMARK That is a percentage.
    credit: 0.5
prompt: A test fails $<< k >>$ times in 100,000. A jar holds 11 balls, of which $<< k >>$ are red.
parts:
  rate: {kind: number, answer: p, ask: What is the rate of failure?}
  share: {kind: number, answer: share, ask: What share of the balls is red?}
