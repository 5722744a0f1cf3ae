title: A small change that flips a prediction
tags: [logistic, example]
params:
  w: shuffled([1, 2, 3, 4]) * [choice(1, -1) for i in range(4)]
  x: integers(4, -3, 3)
  eps: choice(0.2, 0.3, 0.5)
  z: eps * choice(-9, -8, 8, 9)
  b: z - dot(w, x)
steps: {delta: -sign(z) * eps * sign(w)}
prompt: A logistic regression predicts class 1 when $w \cdot x + b > 0$, with $w = (<< w >>)$ and $b = << b >>$. The input is $x = (<< x >>)$.
parts:
  change:
    kind: matrix
    ask: Give a vector $\delta$, with every entry between $-<< eps >>$ and $<< eps >>$ inclusive, such that $x + \delta$ is strictly on the other side of the decision boundary.
    answer: delta
    accept: max(abs(response)) <= eps and z * (z + dot(w, response)) < 0
solution: The score is << z >>. Moving every feature by << eps >> in the direction that opposes it changes the score by $<< eps >>\, \lVert w \rVert_1 = << 10 * eps >>$, which is enough. Many small changes add up.
