title: The forward algorithm
tags: [graphical, hmm]
params:
  start: distribution(2)
  A: '[distribution(2), distribution(2)]'
  B: '[distribution(2), distribution(2)]'
  seen: integers(2, 0, 1)
where: 'A[0] != A[1] and B[0] != B[1]'
steps:
  alpha: hmm_forward(hmm(start, A, B), seen)
  likelihood: sum(alpha[1])
  filtered: alpha[1][0] / likelihood
labels: {likelihood: 'P(o_1, o_2)', filtered: 'P(s_2 = 0 \mid o_1, o_2)'}
prompt: |
  A hidden Markov model has the states 0 and 1, and at each time emits a hum or a click, with the probabilities in the table.
  Write $s_t$ for its state at time $t$. The first observation $o_1$ is a << ["hum", "click"][seen[0]] >>, and the second, $o_2$, is a << ["hum", "click"][seen[1]] >>.
  << table([concat(p, a, b) for p, a, b in zip(start, A, B)],
           ["state", "initial probability", "moves to 0", "moves to 1", "emits hum", "emits click"], [0, 1]) >>
parts:
  trellis:
    kind: matrix
    ask: Give $\alpha_t(i) = P(o_1, \dots, o_t,\, s_t = i)$, with a row for each time and a column for each state.
    answer: alpha
    decimals: 4
    points: 2
  likelihood: {kind: number, ask: What is the probability of the two observations?, answer: likelihood, decimals: 3}
  filtered: {kind: number, ask: 'Given both observations, what is the probability of state 0 at time 2?', answer: filtered, decimals: 2}
solution: Each $\alpha$ adds up the ways of reaching its state, and multiplies by the chance of the sound. The last row sums to $P(o_1, o_2)$.
examples:
  - with: {start: '[0.6, 0.4]', A: '[[0.8, 0.2], [0.3, 0.7]]', B: '[[0.5, 0.5], [0.6, 0.4]]', seen: '[0, 0]'}
    expect: {trellis: '[[0.3, 0.24], [0.156, 0.1368]]', likelihood: 0.2928, filtered: 0.53279}
