title: Deriving the MLE of a variance when the mean is known
tags: [mle, derivation]
params:
  m: 10 * integer(5, 25)
  data: m + integers(5, -6, 6)
symbols:
  v: [0, inf]
  x: [-inf, inf]
  n: [2, 50]
  Q: [1, 100]
steps:
  f: density("gaussian", x, v, mean=m)
  ll: log_likelihood(f, n=n, Q=(x - m)^2)
  score: diff(ll, v)
  estimator: root(score, v)
  estimate: at(estimator, n=len(data), Q=sum((data - m)^2))
labels: {ll: \ell(v), score: \ell'(v), estimator: \hat v, estimate: \hat v}
where: len(distinct(data)) > 2
prompt: |
  A scale weighs a << m >> g mass $n$ times. The readings are independent and Gaussian, with known mean << m >> and unknown
  variance $v$, so $f(x) = \frac{1}{\sqrt{2\pi v}}\exp\left(-\frac{(x - << m >>)^2}{2v}\right)$. Write $Q = \sum_i (x_i - << m >>)^2$.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(v)$., answer: ll, up_to_constant_in: v}
  score: {kind: formula, ask: Give its derivative with respect to $v$., answer: score}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat v$., answer: estimator}
  estimate: {kind: number, ask: 'What is $\hat v$ for the readings << data >>?', answer: estimate, sigfigs: 3}
mistakes:
  sample_mean_used:
    set:
      estimate: at(estimator, n=len(data), Q=sum((data - mean(data))^2))
    say: The mean is known, so deviations are measured from << m >>, not from the sample's own mean.
solution: Treat $v$ as the variable. The derivative is positive below its zero and negative above it, so that point is the maximum.
examples:
  - with: {m: 5, data: "[2, 4, 4, 4, 5, 5, 7, 9]"}
    expect: {ll: -n*ln(v)/2 - Q/(2*v), score: Q/(2*v^2) - n/(2*v), estimator: Q/n, estimate: 4}
