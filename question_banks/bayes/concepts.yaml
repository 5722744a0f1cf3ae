title: What naive Bayes assumes
tags: [bayes, poll]
prompt: Which statements about naive Bayes are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: It assumes that the features are conditionally independent given the class., correct: true, group: assumes}
      - {text: It assumes that the features are independent over the whole population., group: assumes, say: They may depend on each other through the class.}
      - {text: A duplicated feature has its evidence counted twice., correct: true, group: copy}
      - {text: A duplicated feature leaves every posterior unchanged., group: copy, say: Its likelihood is multiplied in again.}
      - {text: 'Without smoothing, a class cannot be predicted for a feature value never seen with it.', correct: true, group: zero}
      - {text: 'Without smoothing, a feature value never seen with a class is skipped for that class.', group: zero, say: It makes the whole product zero.}
      - {text: Heavier smoothing moves each likelihood towards uniform., correct: true, group: smooth}
      - {text: Heavier smoothing moves each likelihood towards 0 or 1., group: smooth, say: The added counts are the same for every value.}
      - {text: It can classify well even when its assumption is false., correct: true, group: robust}
      - {text: Its posteriors stay calibrated when its assumption is false., group: robust, say: Correlated features make it overconfident.}
solution: |
  The model multiplies one likelihood for each feature, given the class. So a zero wipes out a class, which smoothing
  prevents, and correlated features exaggerate the posterior, although the likeliest class is often still right.
