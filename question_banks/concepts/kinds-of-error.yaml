title: True, training and test error
tags: [concepts]
prompt: |
  A learner picks $h$ by minimizing error on a training set. A separate test set is used once, afterwards. Both are
  drawn independently from the distribution on which $h$ will be used. Which statements are true?
parts:
  statements:
    kind: select
    pick: 5
    options:
      - text: The true error of $h$ is the probability that it misclassifies a new example.
        correct: true
        group: definition
      - text: The true error of $h$ is the share of the test set that it misclassifies.
        say: That is the test error, which only estimates the true error.
        group: definition
      - text: The test error of $h$ is an unbiased estimate of its true error.
        correct: true
        say: The test set played no part in choosing $h$.
      - text: The training error of $h$ is an unbiased estimate of its true error.
        say: $h$ was chosen for doing well on that sample, so its training error is optimistic.
      - text: If $h$ has zero training error, then it has zero true error.
        say: It may still be wrong on examples that were not drawn.
      - text: The test error of $h$ can be lower than its training error.
        correct: true
        say: That is unusual, but a test set can be an easy one by chance.
      - text: The training error can be computed without knowing the distribution.
        correct: true
        say: It is a count over the sample.
      - text: A larger test set lowers the true error of the chosen $h$.
        say: It sharpens the estimate, and leaves $h$ as it is.
solution: |
  True error is a probability under the distribution, and cannot be observed. Training and test error are shares of a
  sample. Only the test set is independent of $h$, so only its error is unbiased, though any one test set may be lucky.
