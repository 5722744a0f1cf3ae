title: The targets of DQN and Double DQN
tags: [rl, deep]
params: {target: 'distinct_integers(3, 1, 9)', online: 'distinct_integers(3, 1, 9)', r: 'choice(-2, -1, 1, 2, 3)', gamma: 'choice(0.5, 0.8, 0.9)', q: 'integer(1, 9)'}
where: ['argmax(target) != argmax(online)', 'target[argmax(online)] not in [max(online), online[argmax(target)]]', abs(plain - q) > 0.3, double != 0]
steps:
  plain: dqn_target(r, target, gamma)
  double: dqn_target(r, target, gamma, online)
  slope: q - plain
labels: {plain: 'y_\text{DQN}', double: 'y_\text{double}', slope: \partial L / \partial Q}
prompt: |
  A stored transition has the reward $<< r >>$ and leads to a state $s'$ that does not end the episode. The discount factor is << gamma >>. The two networks give these Q-values in $s'$.

  << table([online, target], ["action", 1, 2, 3], ["online network", "target network"]) >>
parts:
  plain: {kind: number, ask: What is the DQN target $y$?, answer: plain, decimals: 1}
  slope: {kind: number, ask: 'The online network gives the stored state and action the value $Q = << q >>$. With that target and the loss $L = \frac{1}{2}(y - Q)^2$, what is $\partial L / \partial Q$?', answer: slope, decimals: 1}
  double: {kind: number, ask: What is the Double DQN target?, answer: double, decimals: 1}
mistakes:
  negated: {set: {slope: plain - q}, say: The chain rule brings a minus sign from $-Q$.}
solution: DQN lets the target network both pick and value the next action, which overestimates. Double DQN picks with the online network. No gradient flows through the target.
