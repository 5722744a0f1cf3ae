title: The perceptron and the support vector machine
tags: [perceptron, svm, poll]
prompt: Which statements about linear classifiers are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: 'On linearly separable data, the perceptron always stops after finitely many updates.', correct: true, group: stops}
      - {text: 'On data that are not linearly separable, the perceptron stops after finitely many updates.', group: stops, say: Without a separator it always has a mistake to correct.}
      - {text: The perceptron's final decision boundary can depend on the order of the examples., correct: true, group: order}
      - {text: The perceptron's final decision boundary is the one with the largest margin., group: order, say: It stops at the first line that separates.}
      - {text: 'From zero weights, the perceptron''s learning rate does not affect its predictions.', correct: true, group: rate}
      - {text: 'From zero weights, a smaller learning rate makes the perceptron need more updates.', group: rate, say: The learning rate scales every score and changes no sign.}
      - {text: A hard-margin SVM's boundary depends only on its support vectors., correct: true, group: support}
      - {text: Every training point has some effect on a hard-margin SVM's boundary., group: support, say: Only the support vectors do.}
      - {text: A soft-margin SVM with a larger $C$ penalizes each margin violation more., correct: true, group: slack}
      - {text: A soft-margin SVM with a larger $C$ tends to have a wider margin., group: slack, say: Costlier violations narrow the margin.}
solution: |
  The perceptron stops only if the data are separable, at whichever separator the order leads to, and from zero its learning rate
  only scales the weights. An SVM rests on its support vectors, and a larger $C$ trades width for fewer violations.
