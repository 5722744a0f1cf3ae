title: "Homework: building a decision tree"
instructions: |
  Work the small cases by hand, and then build a tree learner piece by piece. Each function is tested on its own, so
  include any earlier function that it calls.
sections:
  - title: By hand
    questions:
      - {use: trees/information-gain, points: 12}
      - {use: trees/read-tree, points: 8}
      - {use: trees/concepts, points: 4}
      - {use: concepts/explain-overfitting, points: 6}
  - title: In code
    questions:
      - {use: code/entropy, points: 10}
      - {use: code/information-gain, points: 12}
      - {use: code/best-threshold, points: 14}
      - {use: code/tree-predict, points: 10}
      - {use: code/grow-tree, points: 24}
