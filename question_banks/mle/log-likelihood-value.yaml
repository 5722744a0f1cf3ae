title: Comparing two values by their log-likelihood
tags: [mle]
params:
  data: sample("bernoulli", integer(6, 10), 0.5)
  a: decimal(0.1, 0.4, 0.05)
  b: decimal(0.6, 0.9, 0.05)
where: [1 < sum(data) < len(data) - 1, abs(first - second) > 0.05]
steps:
  first: log_likelihood("bernoulli", data, a)
  second: log_likelihood("bernoulli", data, b)
  # Without a solver, since a true-or-false answer cannot show which mistake was made.
  better: prod(a^data * (1 - a)^(1 - data)) > prod(b^data * (1 - b)^(1 - data))
labels: {first: \ell_1}
prompt: Independent Bernoulli trials with $P(x = 1) = \phi$ gave the outcomes << data >>. Use natural logarithms.
parts:
  value:
    kind: number
    ask: What is the log-likelihood of this sequence at $\phi = << a >>$?
    answer: first
  better:
    kind: true_false
    ask: 'True or false: the data are more likely under $\phi = << a >>$ than under $\phi = << b >>$.'
    answer: better
solution: |
  There are << sum(data) >> ones and << len(data) - sum(data) >> zeros. The log-likelihood $\ell_1$ at << a >> is worked out
  below. At << b >> the same sum gives << sigfigs(second, 4) >>. The data are more likely under << a if better else b >>, whose
  log-likelihood is nearer to zero.
examples:
  - with: {data: "[1, 0, 1]", a: 0.25, b: 0.75}
    expect: {value: -3.06027, better: false}
