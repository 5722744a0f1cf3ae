title: Why training error is optimistic
tags: [concepts, written]
prompt: |
  For a hypothesis that is fixed in advance, training error is an unbiased estimate of true error. In two or three
  sentences, explain why this fails for the hypothesis that a learner picks by minimizing training error, and how the
  finite agnostic bound allows for it.
parts:
  explanation: {kind: text, points: 2}
solution: |
  One point: the choice depends on the sample, and favours hypotheses that were lucky on it, so the winner's training
  error tends to be below its true error. One point: the bound holds for all hypotheses at once, by a union bound that
  costs $\ln|H|$, so it holds for whichever is picked.
