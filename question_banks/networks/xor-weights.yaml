title: Weights that compute XOR
tags: [networks, example]
params: {low: 'integer(-3, 3)', gap: 'choice(-4, -3, -2, 2, 3, 4)'}
steps:
  X: '[[0, 0], [0, 1], [1, 0], [1, 1]]'
  y: low + gap * [0, 1, 1, 0]
  weights: '[0, -1, gap, -2 * gap, low]'
labels: {X: off, y: off, weights: '(b_1, b_2, v_1, v_2, c)'}
prompt: |
  A network with two hidden units computes
  $$f(x_1, x_2) = v_1 \operatorname{ReLU}(x_1 + x_2 + b_1) + v_2 \operatorname{ReLU}(x_1 + x_2 + b_2) + c.$$

  << table([y], concat("$(x_1, x_2)$", X), ["target"]) >>
parts:
  weights:
    kind: matrix
    ask: Give $(b_1, b_2, v_1, v_2, c)$ such that $f$ equals the target at all four inputs.
    answer: weights
    accept: all([abs(dot(response[2:4], relu(sum(x) + response[0:2])) + response[4] - target) < 0.01 for x, target in zip(X, y)])
    points: 2
solution: $f$ depends only on $s = x_1 + x_2$, which is 0, 1 or 2. Let one unit give the slope from $s = 0$ to $s = 1$, and let the other switch on at $s = 1$ and reverse it.
