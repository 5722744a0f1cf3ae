title: Reading a likelihood curve
tags: [mle, figure]
params:
  n: choice(10, 20, 30, 40)
  tenths: choice(1, 2, 3, 4, 6, 7, 8, 9)
steps:
  ones: n * tenths / 10
  data: min(max(ones - range(n), 0), 1)
  peak: mean(data)
  heads: n * peak
labels: {data: off, ones: "off", peak: "off", heads: "off"}
prompt: |
  A coin with $P(\text{heads}) = \phi$ was tossed << n >> times independently. The figure shows the likelihood of the
  result, and its peak lies on a grid line. How many tosses were heads?

  << plot_likelihood("bernoulli", data, 0, 1, "φ") >>
parts:
  heads: {kind: number, answer: heads, options: 4}
mistakes:
  tails_counted:
    set:
      heads: n * (1 - peak)
    say: That is the number of tails.
  fair_coin:
    set:
      peak: 0.5
    say: The coin need not be fair; read the share of heads from the peak.
  peak_given:
    set:
      heads: peak
    say: That is the share of heads; multiply it by the number of tosses.
  height_read:
    set:
      peak: 1
    say: The estimate is where the peak lies, not how high it is.
solution: The curve peaks at the maximum-likelihood estimate, $N_1/n$, which here is << peak >>. So $N_1 = << n >> \cdot << peak >> = << heads >>$.
examples:
  - with: {n: 20, tenths: 3}
    expect: {heads: 6}
