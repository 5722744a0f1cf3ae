title: What fairness criteria do and do not promise
tags: [fairness, concepts]
prompt: Two groups have different shares of positives. Which statements about a binary classifier are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: A classifier that makes no errors cannot satisfy demographic parity., correct: true, group: perfect}
      - {text: A classifier that makes no errors violates equalized odds., group: perfect, say: Its error rates are zero in both groups.}
      - {text: Equalized odds always implies equal opportunity., correct: true, group: implies}
      - {text: Equal opportunity implies equalized odds., group: implies, say: It says nothing about the false positive rates.}
      - {text: Other features can reveal the group after the group attribute is removed., correct: true, group: proxy}
      - {text: Removing the group attribute from the features ensures demographic parity., group: proxy, say: Other features can stand in for it.}
      - {text: Predicting by a coin toss satisfies demographic parity in expectation., correct: true, group: coin}
      - {text: Equal accuracy in both groups implies equal false positive rates., group: coin, say: The same number of errors can be of different kinds.}
      - {text: Demographic parity can be checked without the true labels., correct: true, group: labels}
      - {text: Equal opportunity can be checked without the true labels., group: labels, say: It looks at those who are truly positive.}
solution: Demographic parity looks only at predictions, so it conflicts with perfect accuracy when the base rates differ. Equalized odds compares both error rates, and equal opportunity only one. Hiding the group does not hide its proxies.
