title: Attention for one query
tags: [deep, attention]
params:
  q: shuffled([2, 1, 0, choice(-1, 1)])
  K: integer_matrix(3, 4, -1, 1)
  V: integer_matrix(3, 2, 0, 4)
where: len(distinct(K @ q)) == 3
steps:
  a: attention_weights([q], K)[0]
  output: transpose(V) @ a
  masked: attention([q], K[:2], V[:2])[0]
prompt: |
  Scaled dot-product attention divides each score by $\sqrt{d}$, where $d = 4$ is the dimension of a key. The query is
  $q = (<< q >>)$.
  << table([K, V], ["token", 1, 2, 3], ["key", "value"]) >>
parts:
  weights: {kind: matrix, ask: What are the attention weights on the three tokens?, answer: a, decimals: 3}
  output: {kind: matrix, ask: What is the attention output for this query?, answer: output, abs_tol: 0.01}
  masked: {kind: matrix, ask: 'The query belongs to token 2. What is the output under a causal mask, which hides later tokens?', answer: masked, abs_tol: 0.01}
solution: The output is the values' mean under the weights. A mask removes token 3 before the softmax, so the other two share all the weight.
examples:
  - with: {q: '[1, 2, 0, -1]', K: '[[0, -1, 1, -1], [0, -1, 1, 0], [0, -1, -1, 1]]', V: '[[3, 0], [0, 2], [2, 3]]'}
    expect: {weights: '[0.50648, 0.3072, 0.18632]', output: '[1.89209, 1.17336]', masked: '[1.86738, 0.75508]'}
