title: What more data does to the bound
tags: [pac, finite, scaling, poll]
params:
  case:
    - {name: realizable, what: the true error of a consistent hypothesis, power: 1}
    - {name: agnostic, what: the gap between training and true error, power: 0.5}
  k: choice(4, 9, 16, 25)
  eps: decimal(0.06, 0.36, 0.03)
steps:
  new: eps / k^case.power
labels: {new: "off"}
prompt: |
  The finite << case.name >> bound limits << case.what >> to << eps >>. With << k >> times as many examples, and the same
  $H$ and $\delta$, what does the limit become?
parts:
  limit:
    kind: number
    answer: new
    options: 4
    range: [0, 1]
mistakes:
  other_theorem:
    set:
      new: eps / k^(1.5 - case.power)
    say: The realizable bound falls as $1/n$, and the agnostic one as $1/\sqrt{n}$.
  squared:
    set:
      new: eps / k^2
    say: No bound here falls as fast as $1/n^2$.
  logarithm:
    set:
      new: eps / ln(k)
    say: It is $|H|$ and $\delta$ that enter through a logarithm, not $n$.
  two_counted:
    set:
      new: eps / (2 * k)^case.power
    say: Constant factors are in both the old bound and the new one, so they cancel.
  unchanged:
    set:
      new: eps
    say: The bound depends on the number of examples.
solution: |
  The << case.name >> bound is proportional to $1/<< "n" if case.power == 1 else "\sqrt{n}" >>$, so it is divided by
  << k^case.power >>, which gives << sigfigs(new, 3) >> to three figures.
examples:
  - with: {case: 2, k: 4, eps: 0.12}
    expect: {limit: 0.06}
