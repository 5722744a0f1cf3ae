title: A softmax that does not overflow
tags: [code, networks]
params:
  n: integer(2, 3)
  offset: choice(0, 0, 900, -900)
  Z: integer_matrix(n, 4, -30, 30) / 10 + offset
steps:
  P: softmax(Z)
prompt: |
  Each row of `Z` holds the scores of one example for four classes. Return the softmax of each row. Some scores are
  near 900 or −900, where `np.exp` alone fails.
parts:
  code: {kind: code, function: softmax_rows, inputs: [Z], answer: P}
mistakes:
  by_column:
    set: {P: 'softmax(Z, axis=0)'}
    say: Each row must add up to 1, and not each column.
  whole_matrix:
    set: {P: exp(Z - offset) / sum(sum(exp(Z - offset)))}
    say: Divide each row by its own sum.
solution: |
  Subtracting a constant from a row leaves its softmax alone. Subtract each row's largest score, take exponentials,
  and divide by each row's sum, with `keepdims=True`.
