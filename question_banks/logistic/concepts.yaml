title: Properties of logistic regression
tags: [logistic, poll]
prompt: A logistic regression is fitted by maximum likelihood, with no regularization. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Its decision boundary is always linear in the features., correct: true, group: boundary}
      - {text: Its decision boundary is curved like the sigmoid., group: boundary, say: The probability is one half where the score is zero.}
      - {text: 'On linearly separable data, the weights grow without bound.', correct: true, group: separable}
      - {text: 'On linearly separable data, the loss reaches zero at finite weights.', group: separable, say: No finite score gives a probability of 1.}
      - {text: Its loss is a convex function of the weights., correct: true, group: convex}
      - {text: Its loss can have local minima that are not global., group: convex, say: The loss is convex.}
      - {text: Doubling the weights and the bias keeps the same boundary., correct: true, group: double}
      - {text: Doubling the weights and the bias keeps the same probabilities., group: double, say: They move towards 0 and 1.}
      - {text: It models only the label's distribution given the features., correct: true, group: kind}
      - {text: It models the features' distribution given the label., group: kind, say: That is a generative model.}
solution: |
  The model is discriminative, with linear log-odds and a convex loss. Scaling the weights sharpens the probabilities
  about a fixed boundary, so on separable data a larger scale is always better.
