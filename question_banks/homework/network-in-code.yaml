title: "Homework: a network with one hidden layer"
instructions: |
  Follow a small network forwards and backwards by hand, and then write both passes. Each function is tested on its
  own, so include any earlier function that it calls.
sections:
  - title: By hand
    questions:
      - {use: networks/forward, points: 10}
      - {use: networks/backpropagation, points: 14}
      - {use: networks/parameter-count, points: 4}
      - {use: networks/concepts, points: 4}
  - title: In code
    questions:
      - {use: code/softmax, points: 12}
      - {use: code/network-forward, points: 14}
      - {use: code/backpropagation, points: 22}
      - {use: code/network-step, points: 20}
