title: Similar items and popular items
tags: [recommenders]
params: {A: 'shuffled([1, 1, 1, 0, 0, 0, 0, 0])', B: 'integers(8, 0, 1)', C: 'integers(8, 0, 1)'}
where: ['dot(A, B) > dot(A, C) > 0', 'sum(B) >= 6', 'sum(C) > 1', 'abs(similarities[0] - similarities[1]) > 0.03', C != A]
steps:
  shared: '[dot(A, B), dot(A, C)]'
  similarities: '[cosine_similarity(A, item) for item in [B, C]]'
prompt: |
  The table shows which of eight users bought each of three items. Each item is represented by its row.

  << table([A, B, C], concat("user", range(1, 9)), ["item A", "item B", "item C"]) >>
parts:
  shared: {kind: matrix, ask: 'What is the dot product of A with B, and of A with C?', answer: shared}
  cosines: {kind: matrix, ask: 'What is the cosine similarity of A with B, and of A with C?', answer: similarities, decimals: 3}
solution: The dot product counts shared buyers, which favours an item that nearly everyone buys. The cosine divides that advantage out.
