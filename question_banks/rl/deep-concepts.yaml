title: What stabilizes deep reinforcement learning
tags: [rl, deep, concepts]
prompt: Deep reinforcement learning adds several devices to the basic algorithms.
parts:
  devices:
    kind: matching
    ask: Match each device with its main purpose.
    pick: 4
    pairs:
      - {left: Experience replay, right: Breaks the correlation between consecutive training samples}
      - {left: A target network, right: Keeps the regression labels fixed for a while}
      - {left: Double DQN, right: Reduces the overestimation that comes from taking a maximum}
      - {left: A baseline in REINFORCE, right: Lowers the variance of the gradient without adding bias}
      - {left: An entropy bonus, right: Keeps the policy random enough to explore}
      - {left: Clipping in PPO, right: Limits how far one update moves the policy}
solution: Replay and a target network make Q-learning more like supervised learning. A baseline has no effect on the expected gradient. Entropy and clipping both keep a policy from committing too soon.
