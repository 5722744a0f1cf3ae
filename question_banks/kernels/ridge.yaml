title: Kernel ridge regression on two examples
tags: [kernels, regression]
params: {s: 'choice(0.25, 0.5, 0.75)', lam: 'choice(0.25, 0.5, 1)', y: 'distinct_integers(2, -4, 6)', k: 'distinct_integers(2, 5, 8) / 10'}
where: 0 not in alpha and abs(prediction) > 0.1
steps:
  alpha: kernel_ridge([[1, s], [s, 1]], y, lam)
  prediction: dot(alpha, k)
prompt: |
  Kernel ridge regression predicts $f(x) = \sum_i \alpha_i k(x_i, x)$, and minimizes $\sum_i (f(x_i) - y_i)^2 + \lambda\, \alpha^\top K \alpha$. Two training examples have the kernel matrix
  $K = << matrix([[1, s], [s, 1]]) >>$ and the targets $y = (<< y >>)$, and $\lambda = << lam >>$.
parts:
  weights: {kind: matrix, ask: 'What is $(\alpha_1, \alpha_2)$?', answer: alpha, decimals: 3, points: 2}
  prediction: {kind: number, ask: 'A new point has $k(x_1, x) = << k[0] >>$ and $k(x_2, x) = << k[1] >>$. What is $f(x)$?', answer: prediction, decimals: 2}
solution: The minimizer solves $(K + \lambda I)\, \alpha = y$.
