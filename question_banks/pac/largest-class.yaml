title: The largest class that a sample can support
tags: [pac, finite, realizable, inverse]
params:
  n: 10 * integer(6, 40)
  eps: choice(0.1, 0.05, 0.04)
  delta: choice(0.05, 0.02, 0.01)
where: [eps != delta, 20 < size < 5000]
steps:
  size: realizable_size(n, eps, delta)
labels: {size: "|H|"}
prompt: |
  You can afford << n >> independent examples, and the target function will be in whichever class $H$ you choose. You want every
  consistent hypothesis to have true error at most << eps >>, with probability at least << percent(1 - delta) >>. What is the
  largest $|H|$ for which $n \ge \frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)$ holds? Round only at the last step.
parts:
  size: {kind: number, answer: size}
mistakes:
  size.rounded_up: {credit: 0.5}
solution: The bound says $\ln|H| \le n\epsilon + \ln\delta$. Raise $e$ to both sides, and round down.
examples:
  - with: {n: 100, eps: 0.1, delta: 0.01}
    expect: {size: 220}
