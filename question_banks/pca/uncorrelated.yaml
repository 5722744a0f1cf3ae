title: Add a point that removes the correlation
tags: [pca, example]
params: {gaps: 'integer_matrix(2, 2, -2, 2)', middle: 'integers(2, 2, 5)'}
where: [C != 0, C % 3 == 0, abs(C) <= 6, len(distinct(X)) == 3]
steps:
  D: concat(gaps, [-sum(gaps)])
  X: D + [middle]
  C: dot(D[:, 0], D[:, 1])
  point: middle + [2, -2 * C / 3]
labels: {D: off, X: off, C: off}
prompt: |
  A data set has the three points << X >>.

  << plot_scatter(X, named=false, limits=[-2, 9]) >>
parts:
  point:
    kind: matrix
    ask: Give a fourth point with which the covariance of the two features is zero, so that the coordinate axes are principal components.
    answer: point
    accept: abs(C + 3 / 4 * prod(response - middle)) < 0.02
    draw: points
    points: 2
solution: The three points have the mean $(<< middle >>)$, and the products of their deviations sum to << C >>. A fourth point at $(a, b)$ from that mean adds $\frac{3}{4} ab$ to the sum, so $ab = << -4 * C / 3 >>$.
