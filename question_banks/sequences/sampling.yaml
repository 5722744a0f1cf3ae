title: Temperature and top-k sampling
tags: [sequences, language]
params: {z: 'distinct_integers(4, -1, 4) / choice(1, 2)', T: 'choice(0.5, 2, 4)'}
where: min(p) > 0.01
steps:
  p: next_token_probabilities(z, T)
  top: next_token_probabilities(z, T, 2)
prompt: A language model gives the logits $(<< z >>)$ to the four tokens that can come next. It samples with temperature << T >>.
parts:
  all: {kind: matrix, ask: What is the probability of each of the four tokens?, answer: p, decimals: 3}
  top: {kind: matrix, ask: 'It now also uses top-$k$ sampling with $k = 2$. What is the probability of each of the four tokens?', answer: top, decimals: 2}
solution: Divide the logits by the temperature, and take the softmax. Top-$k$ sampling gives the other tokens probability 0, and renormalizes those that it keeps.
