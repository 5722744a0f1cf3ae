title: The entropy of a node
tags: [trees, entropy, poll]
params:
  counts: integers(3, 1, 8)
where: len(distinct(counts)) > 1
steps:
  y: '[name for name, n in zip(["oak", "elm", "ash"], counts) for i in range(n)]'
  H: entropy(y)
prompt: |
  A node of a decision tree holds << counts[0] >> oak, << counts[1] >> elm and << counts[2] >> ash samples.
  What is the entropy of its labels, in bits?
parts:
  entropy: {kind: choice, answer: H, options: 4, range: [0, inf]}
solution: Turn the counts into shares $p_k$, and add $-p_k \log_2 p_k$ over the three classes.
examples:
  - with: {counts: '[2, 3, 3]'}
    expect: {entropy: 1.56128}
