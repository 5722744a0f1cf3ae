title: The VC dimension of a finite class
tags: [vc, finite, poll]
params:
  size: choice(1, 2, 3, 5, 6) * 10^integer(2, 6)
steps:
  d: floor(log2(size))
labels: {size: "|H|"}
prompt: A hypothesis class contains << size >> hypotheses. What is the largest VC dimension that it could have?
parts:
  dimension: {kind: choice, answer: d, options: 4}
mistakes:
  natural_log:
    set:
      d: floor(ln(size))
    say: Each point has two labels, so the logarithm is to base 2.
  base_10:
    set:
      d: floor(log10(size))
    say: Each point has two labels, so the logarithm is to base 2.
  base_3:
    set:
      d: floor(log(size, 3))
    say: Three choices for each feature is how conjunctions are counted; a point has two labels.
  square_root:
    set:
      d: floor(sqrt(size))
    say: $d$ points have $2^d$ labellings, not $d^2$.
  halved:
    set:
      d: size / 2
    say: $d$ points have $2^d$ labellings, not $2d$.
  one_each:
    set:
      d: size
    say: Shattering needs a hypothesis for each labelling, not for each point.
solution: |
  Shattering $d$ points takes $2^d$ different hypotheses, so $2^d \le |H|$. A class that holds every labelling of $d$ points
  reaches the limit.
examples:
  - with: {size: 1000}
    expect: {dimension: 9}
