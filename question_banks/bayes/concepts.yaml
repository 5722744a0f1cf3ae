title: What naive Bayes assumes
tags: [bayes, poll]
prompt: Which statements about naive Bayes are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: It takes the features to be independent within each class., correct: true, group: assumes}
      - {text: It takes the features to be independent with classes pooled., group: assumes, say: They may depend on each other through the class.}
      - {text: A repeated feature has its evidence counted twice., correct: true, group: copy}
      - {text: A repeated feature leaves every posterior as it was., group: copy, say: Its likelihood is multiplied in again.}
      - {text: 'Without smoothing, a value unseen in one class rules it out.', correct: true, group: zero}
      - {text: 'Without smoothing, a value unseen in one class is ignored.', group: zero, say: It makes the whole product zero.}
      - {text: Heavier smoothing moves each likelihood towards uniform., correct: true, group: smooth}
      - {text: Heavier smoothing moves each likelihood towards 0 or 1., group: smooth, say: The added counts are the same for every value.}
      - {text: It can classify well even when its assumption is false., correct: true, group: robust}
      - {text: Its posteriors stay calibrated when its assumption is false., group: robust, say: Correlated features make it overconfident.}
solution: |
  The model multiplies one likelihood for each feature, given the class. So a zero wipes out a class, which smoothing
  prevents, and correlated features exaggerate the posterior, although the likeliest class is often still right.
