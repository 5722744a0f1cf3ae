title: The gradient of the hinge loss
tags: [perceptron, derivation, svm]
params: {C: 'integer(2, 9)'}
symbols: {w: vector(d), x: vector(d), y: 'scalar("signs")'}
steps:
  L: norm(w)^2 / 2 + C * max(0, 1 - y * dot(w, x))
  g: w - C * y * x if y * dot(w, x) < 1 else w
labels: {g: \nabla L}
prompt: |
  A soft-margin SVM with no bias term has one example, with the features $x$ and the label $y$, which is $+1$ or $-1$. Its
  objective is $$L(w) = << L >>.$$
parts:
  gradient: {kind: formula, ask: 'Give the gradient of $L$ with respect to $w$, wherever it exists.', answer: g, points: 2}
mistakes:
  always_active: {set: {g: w - C * y * x}, say: An example beyond the margin has no hinge loss and adds nothing.}
  perceptron: {set: {g: 'w - C * y * x if y * dot(w, x) < 0 else w'}, say: 'The hinge is active whenever the margin is below 1, even if the label is right.'}
  negated: {set: {g: 'w + C * y * x if y * dot(w, x) < 1 else w'}, say: 'The hinge loss falls as $y\, w^\top x$ grows.'}
  penalty_dropped: {set: {g: '-C * y * x if y * dot(w, x) < 1 else 0'}, say: The first term adds $w$ in both cases.}
solution: Where $y\, w^\top x < 1$ the maximum is its second argument, which is linear in $w$. Elsewhere it is 0.
examples:
  - expect: {gradient: 'diff(L, w)'}
