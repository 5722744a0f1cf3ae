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
      - {text: Sampling features at each split makes each single tree more accurate., group: features, say: 'Each tree is often worse, but they differ more.'}
      - {text: AdaBoost increases the weights of the examples that the latest classifier gets wrong., correct: true, group: weights}
      - {text: AdaBoost decreases the weights of the examples that it keeps getting wrong., group: weights, say: 'It keeps raising them, so it is sensitive to noise.'}
      - {text: A classifier with weighted error 0.5 always gets the weight 0 in AdaBoost., correct: true, group: vote}
      - {text: A classifier with weighted error 0.5 gets the weight 0.5 in AdaBoost., group: vote, say: Its log-odds are zero.}
solution: |
  Bagging averages independently trained models to lower variance, and gains more the less they are correlated, which
  is why a forest samples features. Boosting trains in sequence on what is still wrong, and weights each model by its log-odds of being right.
