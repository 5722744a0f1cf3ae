title: A model stored in a fixed number of bits
tags: [pac, finite, agnostic, word-problem]
params:
  k: integer(5, 40)
  b: choice(4, 8, 16)
  eps: choice(0.1, 0.05)
  delta: choice(0.02, 0.01)
steps:
  bits: k * b
  size: 2^bits
  n: finite_agnostic(size, eps, delta)
labels: {bits: \log_2|H|, size: "off"}
prompt: |
  A hearing aid runs a classifier with $k = << k >>$ weights, each stored in $b = << b >>$ bits. Count every setting of
  the bits as a different hypothesis.
parts:
  bits:
    kind: number
    ask: What is $\log_2|H|$?
    answer: bits
  samples:
    kind: number
    ask: |
      By the bound $n \ge \frac{1}{2\epsilon^2}\left(\ln|H| + \ln\frac{2}{\delta}\right)$, what is the least number of
      independent examples that puts every hypothesis's training error within << eps >> of its true error, with
      probability at least << percent(1 - delta) >>? Round only at the last step.
    answer: n
    points: 2
mistakes:
  bits_added:
    set:
      bits: k + b
    say: Each of the $k$ weights has its own $b$ bits.
  one_weight:
    set:
      bits: b
    say: That counts the settings of one weight only.
  settings_added:
    set:
      bits: log2(k) + b
    say: The weights are set independently, so their $2^b$ settings multiply.
  n.rounded_down: {credit: 0.5}
  n.not_rounded: {credit: 0.5}
solution: Each weight has $2^b$ settings, so $|H| = 2^{kb}$ and $\ln|H| = kb\ln 2$.
examples:
  - with: {k: 10, b: 8, eps: 0.1, delta: 0.02}
    expect: {bits: 80, samples: 3003}
