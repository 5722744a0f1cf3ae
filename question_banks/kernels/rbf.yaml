title: A prediction with a Gaussian kernel
tags: [kernels, svm]
params: {pts: 'points(3, 0, 4)', sigma: 'choice(1.5, 2, 3)', alpha: 'distinct_integers(2, 1, 4)', b: 'choice(-0.5, 0.5, 1)'}
where: min(k) > 0.05 and k[0] != k[1] and abs(score) > 0.1
steps:
  k: '[rbf_kernel(x, pts[2], sigma) for x in pts[:2]]'
  score: dot(alpha * [1, -1], k) + b
  distance: 2 - 2 * k[0]
labels: {score: f(x), distance: '\lVert \phi(x_1) - \phi(x) \rVert^2'}
prompt: |
  An SVM uses the kernel $k(u, v) = \exp\left(-\lVert u - v \rVert^2 / (2\sigma^2)\right)$ with $\sigma = << sigma >>$, and has the bias $b = << b >>$. Its score is
  $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$, over these two support vectors. The query point is $x = (<< pts[2] >>)$.

  << table([pts[:2], [1, -1], alpha], ["$i$", 1, 2], ["$x_i$", "$y_i$", "$\alpha_i$"]) >>
parts:
  values: {kind: matrix, ask: 'What are $k(x_1, x)$ and $k(x_2, x)$?', answer: k, decimals: 3}
  score: {kind: number, ask: What is $f(x)$?, answer: score, decimals: 2}
  distance: {kind: number, ask: What is the squared distance between $x_1$ and $x$ in the kernel's feature space?, answer: distance, decimals: 2}
mistakes:
  labels_dropped: {set: {score: 'dot(alpha, k) + b'}, say: Each term has its support vector's label as a factor.}
  input_space: {set: {distance: 'norm(pts[0] - pts[2])^2'}, say: That is the squared distance between the inputs themselves.}
solution: In feature space the squared distance is $k(u, u) - 2 k(u, v) + k(v, v)$, and this kernel gives every point $k(u, u) = 1$.
