title: Select
prompt: Which sets do intervals shatter?
parts:
  sets:
    kind: select
    points: 2
    options:
      - {text: '$\{1\}$', correct: true}
      - {text: '$\{1,\, 2\}$, C. or so', correct: true}
      - {text: '$\{1, 2, 3\}$', say: FEEDBACKMARK The middle cannot be negative alone.}
      - {text: '$\{1, 2, 3, 4\}$'}
