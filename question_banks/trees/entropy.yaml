title: The entropy of a node
tags: [trees, entropy, poll]
params:
  counts: shuffled([integer(1, 3), integer(1, 6), integer(5, 14)])
# Close to log2(3), no possible value would be left above the key.
where: H < 1.4
steps:
  y: '[name for name, n in zip(["oak", "elm", "ash"], counts) for i in range(n)]'
  H: entropy(y)
prompt: |
  A node of a decision tree holds << counts[0] >> oak, << counts[1] >> elm and << counts[2] >> ash training examples.
  What is the entropy of the labels at this node, in bits?
parts:
  entropy: {kind: choice, answer: H, options: 4}
solution: Turn the counts into shares $p_k$, and add $-p_k \log_2 p_k$ over the three classes.
examples:
  - with: {counts: '[2, 3, 3]'}
    expect: {entropy: 1.56128}
