title: Smoothing the probability of a word
tags: [map, word-problem]
params:
  data: sample("categorical", integer(8, 20), [4, 3, 2, 0])
  alpha: integer(2, 5)
  word: integer(0, 3)
steps:
  words: '["buy", "now", "free", "meeting"]'
  p: map_estimate("categorical", data, dirichlet_prior([alpha, alpha, alpha, alpha]), word)
labels: {p: \hat\theta_k}
prompt: |
  A language model draws words independently from a vocabulary of $K = 4$. The counts in a sample are
  << count(data, 0) >> for "buy", << count(data, 1) >> for "now", << count(data, 2) >> for "free" and << count(data, 3) >> for
  "meeting". The prior is Dirichlet,
  $p(\theta) \propto \prod_k \theta_k^{\alpha_k - 1}$, with every $\alpha_k = << alpha >>$. What is the MAP estimate of the
  probability of "<< words[word] >>"?
parts:
  estimate:
    kind: number
    answer: p
    range: [0, 1]
solution: The prior adds $\alpha_k - 1 = << alpha - 1 >>$ to each of the four counts, so even a word that was never seen keeps some probability.
examples:
  - with: {data: "[0, 0, 0, 1, 1, 2]", alpha: 2, word: 3}
    expect: {estimate: 0.1}
