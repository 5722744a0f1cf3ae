title: 'Exam <2> & "more"'
instructions: Closed book. Use $\ln$ throughout.
minutes: 80
timezone: America/New_York
opens: 2026-11-10 18:30
closes: 2026-11-10 20:00
sections:
  - title: Numbers
    instructions: Calculators are allowed.
    questions:
      - bound
      - {use: bound, id: bound-typed, as: number, points: 2}
      - tiny
      - derivation
  - title: Concepts
    shuffle: true
    questions: [hostile, dropdowns, sets, points, essay]
