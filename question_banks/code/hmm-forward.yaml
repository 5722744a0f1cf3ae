title: The forward algorithm in code
tags: [code, graphical]
params:
  start: distribution(2)
  A: '[distribution(2) for i in range(2)]'
  B: '[distribution(3) for i in range(2)]'
  length: integer(2, 4)
  seen: integers(length, 0, 2)
steps:
  moves: A
  a1: start * B[:, seen[0]]
  a2: (a1 @ moves) * B[:, seen[1]]
  a3: (a2 @ moves) * B[:, seen[2]] if length > 2 else a2
  a4: (a3 @ moves) * B[:, seen[3]] if length > 3 else a3
  likelihood: sum(a4)
prompt: |
  A hidden Markov model begins in state `i` with probability `start[i]`, moves from `i` to `j` with probability
  `A[i, j]`, and in state `i` emits the symbol `s` with probability `B[i, s]`. Return the probability of the symbols
  `seen`.
parts:
  code: {kind: code, function: sequence_probability, inputs: [start, A, B, seen], answer: likelihood}
mistakes:
  transposed:
    set: {moves: A.T}
    say: The rows of `A` are the states that a move leaves.
  move_first:
    set: {a1: '(start @ moves) * B[:, seen[0]]'}
    say: The first symbol comes from the first state, before any move.
  best_last_state:
    set: {likelihood: max(a4)}
    say: Add over the last state, and do not take the largest.
solution: |
  Start with $\alpha = \pi \odot B_{:, s_1}$. For each further symbol $s$, replace $\alpha$ by
  $(\alpha A) \odot B_{:, s}$. The answer is the sum of its entries.
