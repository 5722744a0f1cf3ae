title: The Viterbi algorithm
tags: [graphical, hmm, figure]
params:
  start: distribution(2, 0.2)
  A: '[distribution(2, 0.2), distribution(2, 0.2)]'
  B: shuffled([[p, 1 - p] for p in [decimal(0.1, 0.4, 0.1), decimal(0.5, 0.9, 0.1)]])
  seen: shuffled([0, 1, integer(0, 1)])
# The state that best explains each observation on its own is never the best path.
where: ['A[0] != A[1]', 'path != [argmax(B[:, symbol]) for symbol in seen]']
steps:
  m: hmm(start, A, B)
  path: viterbi(m, seen)
  p: viterbi_probability(m, seen)
prompt: |
  A hidden Markov model moves between the states 0 and 1 with the transition probabilities in the figure. The table gives
  each state's initial probability, and its probabilities of emitting *dry* and *wet*. At times 1, 2 and 3 the model emits << [["dry", "wet"][one] for one in seen] >>.

  << plot_graph([[i, j, A[i][j]] for i in range(2) for j in range(2)]) >>
  << table([concat(first, b) for first, b in zip(start, B)], ["state", "initial probability", "emits dry", "emits wet"], [0, 1]) >>
parts:
  path: {kind: matrix, ask: 'Given those observations, what is the most probable sequence of hidden states?', answer: path, scoring: all_or_nothing, points: 2}
  probability: {kind: number, ask: What is the joint probability of that sequence and the observations?, answer: p, sigfigs: 3}
solution: For each time and state, keep only the best path that ends there.
examples:
  - with: {start: '[0.2, 0.8]', A: '[[0.8, 0.2], [0.4, 0.6]]', B: '[[0.4, 0.6], [0.6, 0.4]]', seen: '[1, 1, 0]'}
    expect: {path: '[1, 1, 1]', probability: 0.02765}
