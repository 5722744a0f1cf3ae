title: Choosing a class by its bound
tags: [concepts, trade-off, vc, figure]
params:
  n: choice(1000, 2000, 2500, 4000)
  step: choice(5, 10)
  last: decimal(0.01, 0.06, 0.01)
  drops: sorted(distinct_integers(4, 1, choice(5, 8, 14)))
  shift: choice(0, 0, 0.02, 0.04)
steps:
  dims: step * [1, 2, 4, 7, 11]
  training: last + [sum(drops), sum(drops[:3]), sum(drops[:2]), drops[0], 0] / 100 + shift * [4, 3, 2, 1, 0]
  gaps: sqrt((dims + 3) / n)
  bounds: training + gaps
  best: min(bounds)
  chosen: dims[index(bounds, best)]
labels: {dims: off, training: off, best: "off", chosen: "off"}
where: sorted(bounds)[1] - best > 0.003
prompt: |
  Five nested classes are trained on the same $n = << n >>$ examples. Take the bound on true error to be
  $\text{training error} + \sqrt{(d + 3)/n}$, where $d$ is the VC dimension.

  | $d$ | training error |
  |---|---|
  <% for i in range(5) %>
  | << dims[i] >> | << fixed(training[i], 2) >> |
  <% endfor %>
parts:
  class:
    kind: number
    ask: What is the VC dimension of the class with the lowest bound?
    answer: chosen
  bound:
    kind: number
    ask: What is that lowest bound?
    answer: best
    range: [0, 1]
mistakes:
  lowest_training_error:
    set:
      best: bounds[4]
    say: The largest class always has the lowest training error, but it pays most for its complexity.
  simplest_class:
    set:
      best: bounds[0]
    say: The smallest class pays least for complexity, but its training error counts too.
  root_dropped:
    set:
      gaps: (dims + 3) / n
    say: The second term is a square root.
solution: |
  Add the two terms for each class:

  | $d$ | training error | second term | bound |
  |---|---|---|---|
  <% for i in range(5) %>
  | << dims[i] >> | << fixed(training[i], 2) >> | << fixed(gaps[i], 4) >> | << fixed(bounds[i], 4) >> |
  <% endfor %>

  The bound is lowest at $d = << chosen >>$.

  << plot_tradeoff(dims, training, gaps, ["training error", "second term", "bound"]) >>
examples:
  - with: {n: 1000, step: 5, last: 0.02, drops: "[1, 2, 5, 8]", shift: 0}
    expect: {class: 20, bound: 0.201658}
