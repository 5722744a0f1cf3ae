title: Even numbers
parts:
  pick:
    kind: select
    ask: Which are even?
    shuffle: false
    options:
      - {text: two, correct: true}
      - {text: three, say: FEEDBACK-MARKER Three is odd.}
      - {text: four, correct: true}
solution: SOLUTION-MARKER Divide by two.
