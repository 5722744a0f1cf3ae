title: Gaussian naive Bayes with a shared variance
tags: [bayes, gaussian]
params:
  mu0: integer(0, 4)
  mu1: mu0 + choice(2, 4)
  variance: choice(2, 4, 8)
  prior: choice(0.2, 0.25, 0.4, 0.6, 0.75, 0.8)
  x: mu0 + integer(0, 4)
where: 0.02 < p < 0.98 and abs(boundary) > 0.05
steps:
  ratio: ((x - mu0)^2 - (x - mu1)^2) / (2 * variance)
  p: sigmoid(ratio + ln(prior / (1 - prior)))
  boundary: (mu0 + mu1) / 2 - variance * ln(prior / (1 - prior)) / (mu1 - mu0)
labels: {ratio: \ell, p: P(Y = 1 \mid x), variance: v, prior: \pi, boundary: x^*}
prompt: |
  A feature is Gaussian with mean << mu0 >> in class 0 and mean << mu1 >> in class 1, and has variance << variance >> in both.
  The prior is $P(Y = 1) = << prior >>$.
parts:
  ratio: {kind: number, ask: 'What is $\ln \dfrac{p(x \mid Y = 1)}{p(x \mid Y = 0)}$ at $x = << x >>$?', answer: ratio, decimals: 2}
  posterior: {kind: number, ask: What is $P(Y = 1 \mid x)$ at the same $x$?, answer: p, decimals: 2}
  boundary: {kind: number, ask: At which $x$ do the two classes have equal posterior probability?, answer: boundary, decimals: 2}
mistakes:
  two_dropped: {set: {ratio: ((x - mu0)^2 - (x - mu1)^2) / variance}, say: The exponent divides by twice the variance.}
  prior_ignored: {set: {p: sigmoid(ratio), boundary: (mu0 + mu1) / 2}, say: The prior moves the boundary towards the rarer class.}
solution: The densities' constants cancel. The posterior log-odds are the log-ratio $\ell$ plus the log-odds of the prior $\pi$, and are zero at the boundary.
examples:
  - with: {mu0: 1, mu1: 5, variance: 8, prior: 0.2, x: 3}
    expect: {ratio: 0, posterior: 0.2, boundary: 5.77259}
