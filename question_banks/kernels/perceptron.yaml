title: The kernel perceptron
tags: [kernels, perceptron]
params: {x: 'distinct_integers(3, -3, 3)', y: 'shuffled([1, -1, choice(1, -1)])', q: 'choice([value for value in range(-3, 4) if value not in concat(x, [0])])'}
where: len(distinct(alpha)) > 1
steps:
  K: '[[(a * b + 1)^2 for b in x] for a in x]'
  alpha: kernel_perceptron(K, y, 2)
  score: dot(alpha * y, (x * q + 1)^2)
labels: {score: f(x)}
prompt: |
  A kernel perceptron on the real line uses $k(u, v) = (uv + 1)^2$ and the score $f(x) = \sum_i \alpha_i y_i k(x_i, x)$. It starts with every $\alpha_i = 0$ and
  visits the examples in order. Whenever $y_i f(x_i) \le 0$, it adds 1 to $\alpha_i$.

  << table([x, y], ["$i$", 1, 2, 3], ["$x_i$", "$y_i$"]) >>
parts:
  gram: {kind: matrix, ask: What is the kernel matrix of the three examples?, answer: K}
  counts: {kind: matrix, ask: 'What is $(\alpha_1, \alpha_2, \alpha_3)$ after two passes?', answer: alpha, points: 2}
  score: {kind: number, ask: What is then $f(<< q >>)$?, answer: score}
solution: Each score is a row of the kernel matrix, weighted by $\alpha_i y_i$. The features of the kernel are never computed.
