title: Counting a class of Boolean rules
tags: [pac, finite, counting, poll]
params:
  M: integer(5, 12)
  rule:
    - {parity: true, what: the exclusive-or of some subset of the features}
    - {parity: false, what: the AND of some subset of the features with none negated}
steps:
  size: parities(M) if rule.parity else monotone_conjunctions(M)
labels: {size: "|H|"}
prompt: There are << M >> Boolean features. Each hypothesis is << rule.what >>; the subset may be empty. What is $|H|$?
parts:
  size: {kind: choice, answer: size, options: 4}
mistakes:
  size.all_functions: off
solution: Each feature is in the subset or out of it, and different subsets give different functions.
examples:
  - with: {M: 10}
    expect: {size: 1024}
