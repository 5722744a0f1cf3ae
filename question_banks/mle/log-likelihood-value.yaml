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
  better: first > second
labels: {first: \ell_1, second: \ell_2}
prompt: Independent Bernoulli trials with $P(x = 1) = \phi$ gave << data >>. Use natural logarithms.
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
  There are << sum(data) >> ones and << len(data) - sum(data) >> zeros. Let $\ell_1$ and $\ell_2$ be the log-likelihoods at << a >> and
  << b >>. The one that is nearer to zero belongs to the more likely value.
examples:
  - with: {data: "[1, 0, 1]", a: 0.25, b: 0.75}
    expect: {value: -3.06027, better: false}
