title: "Homework: logistic regression by SGD"
instructions: |
  Work one prediction and one step by hand, and then train the model with your own code. Each function is tested on
  its own, so include any earlier function that it calls.
sections:
  - title: By hand
    questions:
      - {use: logistic/predict, points: 8}
      - {use: logistic/gradient-step, points: 12}
      - {use: logistic/concepts, points: 4}
  - title: In code
    questions:
      - {use: code/logistic-predict, points: 10}
      - {use: code/logistic-loss, points: 12}
      - {use: code/sgd-step, points: 14}
      - {use: code/sgd-train, points: 22}
      - {use: code/f1-score, points: 9}
  - title: An experiment
    questions:
      - {use: code/plot-learning-rates, points: 9}
