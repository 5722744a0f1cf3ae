title: One update of REINFORCE
tags: [rl, deep]
params: {p: 'distribution(3)', a: 'integer(0, 2)', rewards: 'integers(3, 0, 4) * [1, 2, 4]', b: 'integer(1, 8)'}
where: abs(G - b) > 1 and len(distinct(p)) == 3
steps:
  G: discounted_return(rewards, 0.5)
  g: reinforce_gradient(p, a, G, b)
prompt: |
  In its first state, a softmax policy gives the probabilities $(<< p >>)$ to actions 1, 2 and 3. The agent takes action << a + 1 >>, and the episode's rewards are
  << rewards >>. The discount factor is 0.5, and the first reward is not discounted.
parts:
  return: {kind: number, ask: What is the return $G$ from the first state?, answer: G}
  gradient: {kind: matrix, ask: 'With the baseline $b = << b >>$, what is the gradient estimate $(G - b)\, \nabla \ln \pi(a)$ with respect to that state''s three logits?', answer: g, decimals: 1, points: 2}
solution: The gradient of $\ln \pi(a)$ in the logits is the action's one-hot vector minus the probabilities. A return below the baseline makes the action less likely, even if every reward is positive.
