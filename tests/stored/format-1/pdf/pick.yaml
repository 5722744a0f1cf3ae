prompt: Eight is even.
parts:
  even: {kind: true_false, answer: true}
