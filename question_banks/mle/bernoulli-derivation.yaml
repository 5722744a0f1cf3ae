title: Deriving the Bernoulli MLE
tags: [mle, bernoulli, derivation]
params:
  ones: integer(3, 30)
  zeros: integer(3, 30)
where: ones != zeros
symbols:
  phi: [0, 1]
  x: [0, 1]
  N1: [1, 50]
  N0: [1, 50]
steps:
  f: density("bernoulli", x, phi)
  ll: log_likelihood(f, N1=x, N0=1 - x)
  score: diff(ll, phi)
  estimator: root(score, phi)
  estimate: at(estimator, N1=ones, N0=zeros)
labels: {ll: \ell(\phi), score: \ell'(\phi), estimator: \hat\phi, estimate: \hat\phi}
prompt: |
  A sensor fires on each trial independently, with probability $\phi$. In one recorded sequence it fired $N_1 > 0$ times
  and stayed silent $N_0 > 0$ times.
parts:
  ll: {kind: formula, ask: Give the log-likelihood $\ell(\phi)$ of the sequence., answer: ll, up_to_constant_in: phi}
  score: {kind: formula, ask: Give its derivative with respect to $\phi$., answer: score}
  estimator: {kind: formula, ask: Give the maximum-likelihood estimator $\hat\phi$., answer: estimator}
  estimate:
    kind: number
    ask: What is $\hat\phi$ if it fired << ones >> times in << ones + zeros >> trials?
    answer: estimate
    range: [0, 1]
mistakes:
  trials_for_silences:
    set:
      estimate: at(estimator, N1=ones, N0=ones + zeros)
    say: $N_0$ counts only the silent trials.
solution: |
  Each firing adds $\ln\phi$, and each silence $\ln(1 - \phi)$. The derivative falls as $\phi$ grows, so its zero is the maximum.
examples:
  - with: {ones: 5, zeros: 2}
    expect: {ll: N1*ln(phi) + N0*ln(1 - phi), score: N1/phi - N0/(1 - phi), estimator: N1/(N0 + N1), estimate: 0.714286}
