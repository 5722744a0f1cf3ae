title: Attention in code
tags: [code, deep]
params:
  n: integer(2, 4)
  Q: integer_matrix(2, 2, -15, 15) / 10
  K: integer_matrix(n, 2, -15, 15) / 10
  V: integer_matrix(n, 3, -30, 30) / 10
steps:
  scores: Q @ K.T / sqrt(2)
  weights: softmax(scores)
  output: weights @ V
prompt: |
  The rows of `Q`, `K` and `V` are queries, keys and values. Return scaled dot-product attention, with a row for each
  query.
parts:
  code: {kind: code, function: attention, inputs: [Q, K, V], answer: output}
mistakes:
  not_scaled:
    set: {scores: Q @ K.T}
    say: Divide the scores by the square root of the length of a key.
  scaled_by_d:
    set: {scores: Q @ K.T / 2}
    say: The scale is the square root of the length, and not the length.
  wrong_axis:
    set: {weights: 'softmax(scores, axis=0)'}
    say: Each query's weights add up to 1, so the softmax runs along the rows.
solution: |
  The output is $\operatorname{softmax}(QK^\top / \sqrt{d})\,V$, with the softmax taken row by row.
