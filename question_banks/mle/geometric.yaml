title: Deriving the geometric MLE
tags: [mle, derivation]
params:
  data: sample("geometric", integer(4, 7), 0.25)
symbols:
  p: [0, 1]
  x: [1, inf]
  n: [2, 20]
  S: [30, 100]
steps:
  f: density("geometric", x, p)
  ll: log_likelihood(f, n=n, S=x)
  score: diff(ll, p)
  estimator: root(score, p)
  estimate: at(estimator, n=len(data), S=sum(data))
labels: {ll: \ell(p), score: \ell'(p), estimator: \hat p, estimate: \hat p}
where: sum(data) > len(data)
prompt: |
  Each of $n$ messages is sent again and again until it arrives. Every attempt succeeds independently with probability
  $p$, so a message takes $x \ge 1$ attempts with probability $p(1 - p)^{x-1}$. Write $S$ for the total number of attempts, and
  assume that $S > n$.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(p)$., answer: ll, up_to_constant_in: p}
  score: {kind: formula, ask: Give its derivative with respect to $p$., answer: score}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat p$., answer: estimator}
  estimate:
    kind: number
    ask: What is $\hat p$ if the messages took << data >> attempts?
    answer: estimate
    range: [0, 1]
solution: There are $n$ successes and $S - n$ failures. The derivative falls as $p$ grows, so its zero is the maximum.
examples:
  - with: {data: "[2, 1, 4, 6, 19]"}
    expect: {ll: n*ln(p) + (S - n)*ln(1 - p), score: n/p - (S - n)/(1 - p), estimator: n/S, estimate: 0.15625}
