title: Entropy in code
tags: [code, trees, entropy]
params:
  n: integer(4, 12)
  labels: integers(n, 0, 2)
steps:
  H: entropy(labels)
prompt: |
  `labels` holds the class of each example, as a whole number. Return the entropy of the labels in bits.
parts:
  code: {kind: code, function: entropy, inputs: [labels], answer: H}
solution: |
  Count each class that occurs, divide by the number of examples to get $p_k$, and return $-\sum_k p_k \log_2 p_k$. A
  class that does not occur adds nothing.
