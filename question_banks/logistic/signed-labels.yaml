title: The logistic loss for labels of ±1
tags: [logistic, derivation]
params: {c: 'choice(1, 2)'}
symbols: {w: vector(d), x: vector(d), y: 'scalar("signs")', lambda: [0.1, 5]}
steps:
  L: ln(1 + exp(-y * dot(w, x))) + lambda / c * norm(w)^2
  g: diff(L, w)
labels: {g: \nabla L}
prompt: An example has the features $x$ and the label $y$, which is $+1$ or $-1$. Its regularized loss is $$L(w) = << L >>.$$
parts:
  gradient: {kind: formula, ask: Give the gradient of $L$ with respect to $w$., answer: g}
mistakes:
  exponential_dropped: {set: {g: '-y / (1 + exp(-y * dot(w, x))) * x + 2 / c * lambda * w'}, say: The chain rule keeps the exponential in the numerator.}
solution: The first term's gradient is $-y\, \sigma(-y\, w^\top x)\, x$, so an example pulls less as its margin $y\, w^\top x$ grows.
