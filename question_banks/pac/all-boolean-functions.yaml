title: Learning with no restriction on the target
tags: [pac, finite, realizable, counting]
params:
  M: integer(5, 14)
  eps: choice(0.2, 0.1, 0.05)
  delta: choice(0.02, 0.01)
steps:
  size: boolean_functions(M)
  bits: log2(size)
  n: finite_realizable(2^bits, eps, delta)
labels: {size: "off", bits: "off"}
prompt: A learner considers every function from << M >> Boolean features to a Boolean label, so the target is in $H$.
parts:
  bits:
    kind: number
    ask: What is $\log_2|H|$?
    answer: bits
  samples:
    kind: number
    ask: |
      What is the least $n$ that meets $n \ge \frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)$ for true error
      at most << eps >> with probability at least << percent(1 - delta) >>? Round only at the last step.
    answer: n
mistakes:
  n.rounded_down: {credit: 0.5}
  n.not_rounded: {credit: 0.5}
  n.size_for_log_size: off
solution: |
  There are $2^{<< M >>} = << bits >>$ inputs and a function chooses one of two labels for each, so
  $\log_2|H| = << bits >>$. The bound then asks for more examples than there are inputs: a class with no restriction
  says nothing about inputs that it has not seen.
examples:
  - with: {M: 30, eps: 0.1, delta: 0.05}
    expect: {bits: 1073741824, samples: 7442611210}
