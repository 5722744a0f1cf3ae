title: A bigram language model
tags: [sequences, language]
params:
  words: shuffled(["red", "red", "red", "red", "fox", "fox", "fox", "ran", "ran", choice("far", "fox"), "far"])
  at: integer(0, 8)
  pair: words[at:at + 2]
where: pair[0] != pair[1] and plain < 1 and plain != smoothed
steps:
  plain: bigram_probability(words, pair)
  smoothed: bigram_probability(words, pair, 1)
prompt: |
  A bigram model is trained on this text, with no start or end symbols. Its vocabulary is the four words that occur in it.

  > << words | join(" ") >>
parts:
  plain: {kind: number, ask: 'What is the maximum-likelihood estimate of the probability that the word after "<< pair[0] >>" is "<< pair[1] >>"?', answer: plain, decimals: 3}
  smoothed: {kind: number, ask: What is that probability with add-one (Laplace) smoothing?, answer: smoothed, decimals: 3}
solution: Count the bigrams that begin with the first word. The text's last word begins none. Smoothing adds 1 for each of the four possible next words.
