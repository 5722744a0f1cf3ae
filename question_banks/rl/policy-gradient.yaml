title: The policy gradient of a softmax policy
tags: [rl, derivation]
symbols: {p: 'vector(k, "probabilities")', a: 'vector(k, "one_hot")', r: vector(k)}
steps:
  score: a - p
  g: p * r - dot(p, r) * p
labels: {score: \nabla \ln \pi, g: \nabla J}
prompt: |
  In a bandit with $k$ actions, a policy has the probabilities $p = \operatorname{softmax}(\theta)$. The vector $r$ holds each action's expected
  reward. Write your answers in terms of $p$, and not of $\theta$.
parts:
  score: {kind: formula, ask: The one-hot vector $a$ marks the action that was taken. Give the gradient of its log-probability with respect to $\theta$., answer: score}
  gradient: {kind: formula, ask: Give the gradient of the expected reward $J = p^\top r$ with respect to $\theta$., answer: g, points: 2}
mistakes:
  negated: {set: {score: p - a}, say: Raising the taken action's logit raises its probability.}
  diagonal_only: {set: {g: p * (1 - p) * r}, say: Each logit also changes the probabilities of the other actions.}
  mean_dropped: {set: {g: p * r}, say: The softmax's denominator subtracts the mean reward.}
solution: $J$'s gradient is the mean of the reward times the first gradient. Entry $j$ is $p_j (r_j - J)$, so an action gains if it is better than average.
