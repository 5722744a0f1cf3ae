title: Which algorithm answers which question
tags: [graphical, hmm]
prompt: A hidden Markov model has emitted the symbols $o_1, \dots, o_T$.
parts:
  algorithms:
    kind: matching
    ask: Match each quantity with the method that computes it.
    pairs:
      - {left: The probability of the whole sequence of symbols, right: The forward algorithm}
      - {left: The most probable sequence of hidden states, right: The Viterbi algorithm}
      - {left: 'The distribution of an early state, given all the symbols', right: The forward-backward algorithm}
      - {left: 'The parameters, when the states are never observed', right: The Baum-Welch algorithm}
      - {left: 'The parameters, when the states are observed too', right: Counting and normalizing}
solution: |
  Forward sums over paths and Viterbi maximizes over them. A backward pass brings in the later evidence. Baum-Welch
  replaces the counts of a supervised fit with expected counts.
