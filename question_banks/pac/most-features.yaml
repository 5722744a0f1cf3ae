title: How many features a budget allows
tags: [pac, finite, realizable, inverse, word-problem]
params:
  n: 50 * integer(5, 30)
  eps: choice(0.1, 0.05)
  delta: choice(0.02, 0.01)
steps:
  room: n * eps - ln(1 / delta)
  M: floor(room / ln(3))
labels: {room: \max\ln|H|}
prompt: |
  A lab can run << n >> independent experiments to learn a conjunction over $M$ Boolean features, in which each feature appears as itself, appears negated or is absent. The target is such a conjunction. What is the largest $M$ for which the finite realizable bound promises
  true error at most << eps >> with probability at least << percent(1 - delta) >>?
parts:
  features: {kind: choice, answer: M}
mistakes:
  two_choices:
    set:
      M: floor(room / ln(2))
    say: Each feature has three choices, so $\ln|H| = M\ln 3$.
  four_choices:
    set:
      M: floor(room / ln(4))
    say: A feature is never both plain and negated, so it has three choices, not four.
  log_dropped:
    set:
      M: floor(room / 3)
    say: $\ln 3^M$ is $M\ln 3$, not $3M$.
  base_10:
    set:
      M: floor((n * eps - log10(1 / delta)) / log10(3))
    say: The bound uses natural logarithms.
  delta_dropped:
    set:
      room: n * eps
    say: Some of the sample pays for the confidence, through $\ln(1/\delta)$.
  delta_sign:
    set:
      room: n * eps + ln(1 / delta)
    say: $\ln(1/\delta)$ is subtracted when it moves across the inequality.
  swapped:
    set:
      room: abs(n * delta - ln(1 / eps))
    say: The error $\epsilon$ and the failure probability $\delta$ have changed places.
  size_without_log:
    set:
      M: floor(ln(room) / ln(3))
    say: The bound limits $\ln|H|$, not $|H|$.
solution: The bound $n \ge \frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)$ limits $\ln|H| = M\ln 3$. Round down.
examples:
  - with: {n: 156, eps: 0.1, delta: 0.01}
    expect: {features: 10}
