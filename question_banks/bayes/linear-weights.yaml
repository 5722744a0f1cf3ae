title: Naive Bayes is a linear classifier
tags: [bayes, derivation]
symbols: {p: 'vector(d, "fractions")', q: 'vector(d, "fractions")', c: [0, 1]}
steps:
  w: ln(p / q) - ln((1 - p) / (1 - q))
  b: ln(c / (1 - c)) + sum(ln((1 - p) / (1 - q)))
prompt: |
  Naive Bayes has $d$ features, each 0 or 1. The vectors $p$ and $q$ hold $p_j = P(x_j = 1 \mid y = 1)$ and $q_j = P(x_j = 1 \mid y = 0)$, and
  $c = P(y = 1)$. The log-odds can be written as $$\ln \frac{P(y = 1 \mid x)}{P(y = 0 \mid x)} = w^\top x + b.$$
  In your answers, `ln` and `/` act on each entry of a vector, and `sum(v)` adds the entries of $v$.
parts:
  weights: {kind: formula, ask: Give the vector $w$., answer: w}
  bias: {kind: formula, ask: Give $b$., answer: b}
mistakes:
  zeros_ignored: {set: {w: ln(p / q), b: ln(c / (1 - c))}, say: A feature that is 0 is evidence too.}
  prior_dropped: {set: {b: sum(ln((1 - p) / (1 - q)))}, say: The bias includes the log-odds of the prior.}
  classes_swapped: {set: {w: ln(q / p) - ln((1 - q) / (1 - p))}, say: Class 1 is in the numerator.}
solution: Feature $j$ adds $x_j \ln \frac{p_j}{q_j} + (1 - x_j) \ln \frac{1 - p_j}{1 - q_j}$ to the prior's log-odds. Collect the terms with $x_j$, and the terms without it.
