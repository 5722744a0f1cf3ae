title: Planning and learning
tags: [rl, poll]
prompt: Take a finite Markov decision process with a discount below 1. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Q-learning needs no model of the transitions., correct: true, group: model}
      - {text: Value iteration needs no model of the transitions., group: model, say: Its backup sums over them.}
      - {text: Q-learning's target uses the best action of the next state., correct: true, group: target}
      - {text: Q-learning's target uses the action that is really taken next., group: target, say: That is SARSA.}
      - {text: Value iteration has the same limit from any starting values., correct: true, group: start}
      - {text: Value iteration reaches the optimal values only from zero., group: start, say: Each sweep is a contraction.}
      - {text: Doubling every reward leaves the optimal policies alone., correct: true, group: change}
      - {text: Halving the discount always leaves the optimal policies alone., group: change, say: A distant reward may stop being worth the wait.}
      - {text: Some optimal policy is deterministic., correct: true, group: unique}
      - {text: There is always just one optimal policy., group: unique, say: Two actions can be equally good.}
solution: |
  Value iteration plans with a model and converges from anywhere. Q-learning learns from samples, about the greedy policy.
  The optimal values are unique and scale with the rewards, but several policies may reach them.
