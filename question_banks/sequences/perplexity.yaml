title: The perplexity of a language model
tags: [sequences, language]
params: {bits: 'integers(4, 1, 6)'}
where: len(distinct(bits)) > 2
steps:
  p: 1 / 2^bits
  PP: perplexity(p)
labels: {p: off}
prompt: |
  A language model reads a text of four tokens. It predicts each from those before it, and gives them the probabilities
  <% for value in p %><< fraction(value) >><< "." if loop.last else " and" if loop.revindex == 2 else "," >> <% endfor %>What is its perplexity on this text?
parts:
  perplexity: {kind: choice, answer: PP, options: 4}
solution: Perplexity is the reciprocal of the geometric mean of the probabilities. The model is as unsure as if it picked uniformly among that many tokens.
