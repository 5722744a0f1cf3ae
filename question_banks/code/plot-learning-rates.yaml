title: Plotting the loss for three step sizes
tags: [logistic, gradient]
prompt: |
  Draw 200 points from a standard normal in three dimensions. Label a point 1 if the sum of its coordinates plus
  standard normal noise is positive. Train on them by SGD for 30 epochs, with the step sizes 0.001, 0.05 and 2.
parts:
  plot:
    kind: upload
    ask: Plot the mean training loss after each epoch, with a curve for each step size.
    rubric:
      - {say: 'The axes and the three curves are labelled.', points: 1}
      - {say: 'The smallest step size falls slowly and steadily.', points: 1}
      - {say: 'The largest step size ends above the middle one.', points: 1}
solution: |
  With 0.001 the loss is still falling after 30 epochs. With 0.05 it levels off within a few. With 2, each example
  throws the weights far from the minimum, so the loss jumps about and stays higher.
