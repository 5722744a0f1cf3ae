title: The perceptron and the support vector machine
tags: [perceptron, svm, poll]
prompt: Which statements about linear classifiers are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: 'On separable data, the perceptron stops after finitely many updates.', correct: true, group: stops}
      - {text: 'On any data at all, the perceptron stops after finitely many updates.', group: stops, say: Without a separator it always has a mistake to correct.}
      - {text: The perceptron's final line can depend on the order of the examples., correct: true, group: order}
      - {text: The perceptron's final line is always the one with the widest margin., group: order, say: It stops at the first line that separates.}
      - {text: 'From zero weights, the perceptron''s rate does not affect its predictions.', correct: true, group: rate}
      - {text: 'From zero weights, a smaller rate makes the perceptron need more updates.', group: rate, say: The rate scales every score and changes no sign.}
      - {text: Removing a point outside the margin leaves a hard-margin SVM unchanged., correct: true, group: support}
      - {text: Every training point has some effect on a hard-margin SVM's boundary., group: support, say: Only the support vectors do.}
      - {text: A soft-margin SVM with a larger $C$ pays more for each violation., correct: true, group: slack}
      - {text: A soft-margin SVM with a larger $C$ tends to have a wider margin., group: slack, say: Dearer violations narrow the margin.}
solution: |
  The perceptron stops only if the data are separable, at whichever separator the order leads to, and from zero its rate
  only scales the weights. An SVM rests on its support vectors, and a larger $C$ trades width for fewer violations.
