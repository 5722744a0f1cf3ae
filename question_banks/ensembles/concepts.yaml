title: Bagging and boosting compared
tags: [ensembles, poll]
prompt: Which statements about ensembles are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Bagging deep trees mainly lowers their variance., correct: true, group: variance}
      - {text: Bagging shallow stumps mainly lowers their bias., group: variance, say: An average of like models keeps their bias.}
      - {text: The trees of a random forest can be trained in parallel., correct: true, group: parallel}
      - {text: The rounds of AdaBoost can be trained in parallel., group: parallel, say: Each round needs the last one's weights.}
      - {text: Sampling features at each split makes the trees less correlated., correct: true, group: features}
      - {text: Sampling features at each split is meant to make each tree better., group: features, say: 'Each tree is often worse, but they differ more.'}
      - {text: AdaBoost raises the weights of the examples that it gets wrong., correct: true, group: weights}
      - {text: AdaBoost lowers the weights of examples that it keeps getting wrong., group: weights, say: 'It keeps raising them, so it is sensitive to noise.'}
      - {text: A classifier with weighted error 0.5 gets no vote in AdaBoost., correct: true, group: vote}
      - {text: A classifier with weighted error 0.5 gets half a vote in AdaBoost., group: vote, say: Its log-odds are zero.}
solution: |
  Bagging averages independently trained models to lower variance, and gains more the less they are correlated, which
  is why a forest samples features. Boosting trains in sequence on what is still wrong, and weights each model by its log-odds of being right.
