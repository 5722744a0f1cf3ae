title: Reading a likelihood curve
tags: [mle, figure]
params:
  n: choice(10, 20, 30, 40)
  tenths: choice(1, 2, 3, 4, 6, 7, 8, 9)
steps:
  ones: n * tenths / 10
  data: min(max(ones - range(n), 0), 1)
  peak: mle("bernoulli", data)
  heads: n * peak
labels: {ones: "off", peak: "off", heads: "off"}
prompt: |
  A coin with $P(\text{heads}) = \phi$ was tossed << n >> times independently. The figure shows the likelihood of the
  result, and its peak lies on a grid line. How many tosses were heads?

  << plot_likelihood("bernoulli", data, 0, 1, "φ") >>
parts:
  heads: {kind: number, answer: heads, options: 4}
solution: The curve peaks at the maximum-likelihood estimate, $N_1/n$, which here is << peak >>. So there were << heads >> heads.
examples:
  - with: {n: 20, tenths: 3}
    expect: {heads: 6}
