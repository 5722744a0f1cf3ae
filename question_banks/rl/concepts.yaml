title: Planning and learning
tags: [rl, poll]
prompt: Take a finite Markov decision process with a discount factor below 1. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Q-learning needs only sampled transitions and no model of them., correct: true, group: model}
      - {text: Value iteration needs no model of the transition probabilities., group: model, say: Its backup sums over them.}
      - {text: Q-learning's target uses the best action of the next state., correct: true, group: target}
      - {text: Q-learning's target uses the action that the agent takes next., group: target, say: That is SARSA.}
      - {text: 'Value iteration always converges to the same values, however it is initialized.', correct: true, group: start}
      - {text: The values to which value iteration converges depend on how it is initialized., group: start, say: Each sweep is a contraction.}
      - {text: Doubling every reward leaves the optimal policies unchanged., correct: true, group: change}
      - {text: Halving the discount factor leaves the optimal policies unchanged., group: change, say: A distant reward may stop being worth the wait.}
      - {text: Some optimal policy is deterministic., correct: true, group: unique}
      - {text: The optimal policy is unique., group: unique, say: Two actions can be equally good.}
solution: |
  Value iteration plans with a model and converges from anywhere. Q-learning learns from samples, about the greedy policy.
  The optimal values are unique and scale with the rewards, but several policies may reach them.
