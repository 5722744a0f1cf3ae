title: Counting labellings on the line
tags: [vc, growth, line]
params:
  shape:
    - H: rays()
      what: positive to the right of a threshold
      why: The threshold falls in one of the $n + 1$ gaps, counting those at the ends.
    - H: signed_rays()
      what: positive on one side of a threshold, which may be the left or the right
      why: Each of the $n - 1$ inner gaps gives two labellings, and two more give all the points one label.
    - H: intervals()
      what: positive inside one interval
      why: The ends fall in two of the $n + 1$ gaps, or no point is positive. That makes $\binom{n+1}{2} + 1$.
    - H: signed_intervals()
      what: positive either inside or outside one interval
      why: The first point has either label, and the sign then changes in at most two of the $n - 1$ inner gaps.
  n: integer(5, 14)
steps:
  count: growth(shape.H, n)
labels: {count: m_H(n)}
prompt: Each hypothesis on the real line is << shape.what >>. How many different labellings can the class give to $n = << n >>$ distinct points?
parts:
  labellings: {kind: choice, answer: count}
solution: << shape.why >>
examples:
  - with: {shape: 1, n: 7}
    expect: {labellings: 8}
  - with: {shape: 2, n: 7}
    expect: {labellings: 14}
  - with: {shape: 3, n: 7}
    expect: {labellings: 29}
