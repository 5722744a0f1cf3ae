title: The price of a smaller error
tags: [pac, finite, scaling, poll]
params:
  case:
    - {name: realizable, power: 1}
    - {name: agnostic, power: 2}
  k: choice(2, 3, 4, 5, 6, 8, 10)
  n: 100 * integer(6, 30)
steps:
  needed: n * k^case.power
labels: {needed: "off"}
prompt: |
  For some $H$, $\epsilon$ and $\delta$, the finite << case.name >> bound requires exactly << n >> examples. How many does it require if $\epsilon$ is divided by << k >> and nothing else changes?
parts:
  needed: {kind: choice, answer: needed, options: 4}
mistakes:
  other_theorem:
    set:
      needed: n * k^(3 - case.power)
    say: The realizable bound grows as $1/\epsilon$, and the agnostic one as $1/\epsilon^2$.
  two_counted:
    set:
      needed: 2 * needed
    say: Constant factors are in both the old bound and the new one, so they cancel.
  two_divided:
    set:
      needed: needed / 2
    say: Constant factors are in both the old bound and the new one, so they cancel.
  squared_twice:
    set:
      needed: n * k^(2 * case.power)
    say: The realizable bound grows as $1/\epsilon$, and the agnostic one as $1/\epsilon^2$.
  added_on:
    set:
      needed: n + needed
    say: The factor gives the new total, not the number of further examples.
  unchanged:
    set:
      needed: n
    say: The bound depends on $\epsilon$.
  increase_only:
    set:
      needed: needed - n
    say: That is the number of further examples, and the question asks for the total.
solution: |
  The << case.name >> bound is proportional to $1/\epsilon<< "^2" if case.power == 2 else "" >>$, so it is multiplied by
  << k^case.power >>, which gives << needed >>.
examples:
  - with: {case: 2, k: 2, n: 1000}
    expect: {needed: 4000}
