title: A derivation
params:
  c: integer(2, 6)
  data: integers(5, c + 1, 4*c)
symbols:
  theta: [0, inf]
  x: [c, inf]
  n: [2, 50]
  S: [100, 200]
steps:
  f: density(theta * c^theta / x^(theta + 1), x, theta)
  ll: log_likelihood(f, n=n, S=ln(x))
  score: diff(ll, theta)
  estimator: root(score, theta)
  estimate: at(estimator, n=len(data), S=sum(ln(data)))
prompt: |
  Draws have the density
  $$f(x) = << f >>$$
  for $x \ge << c >>$. Let $S = \sum_{i=1}^n \ln x_i$.
parts:
  score: {kind: formula, answer: score, ask: Differentiate the log-likelihood.}
  estimator: {kind: formula, answer: estimator, ask: Find the root of your derivative.}
  estimate:
    kind: number
    answer: estimate
    ask: Evaluate your estimator on $<< data >>$.
