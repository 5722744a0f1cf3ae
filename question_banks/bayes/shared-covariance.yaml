title: Two Gaussian classes with one covariance
tags: [bayes, derivation]
symbols: {Sigma: 'matrix(d, d, "positive_definite")', mu0: vector(d), mu1: vector(d), c: [0, 1]}
steps:
  w: inverse(Sigma) @ (mu1 - mu0)
  b: ln(c / (1 - c)) - dot(mu0 + mu1, w) / 2
prompt: |
  In class 0 the features are Gaussian with mean $\mu_0$, and in class 1 with mean $\mu_1$. Both classes have the covariance matrix $\Sigma$,
  and $P(y = 1) = c$. The log-odds can be written as $$\ln \frac{P(y = 1 \mid x)}{P(y = 0 \mid x)} = w^\top x + b.$$
parts:
  weights: {kind: formula, ask: Give the vector $w$., answer: w}
  bias: {kind: formula, ask: Give $b$., answer: b}
mistakes:
  not_inverted: {set: {w: Sigma @ (mu1 - mu0)}, say: A Gaussian's exponent holds the inverse of its covariance matrix.}
  classes_swapped: {set: {w: inverse(Sigma) @ (mu0 - mu1)}, say: Class 1 is in the numerator.}
  prior_dropped: {set: {b: '-dot(mu0 + mu1, w) / 2'}, say: The bias includes the log-odds of the prior.}
solution: Subtract the two exponents. The terms $x^\top \Sigma^{-1} x$ cancel because the covariance is shared, which leaves a linear function of $x$.
