title: The perceptron's mistake bound
tags: [perceptron, margin, poll]
params:
  R: 2 * integer(2, 10)
  gamma: choice(0.1, 0.2, 0.25, 0.5)
  n: 100 * integer(2, 9)
steps:
  ratio: R / gamma
  bound: ratio^2
labels: {ratio: \rho}
prompt: |
  Each of << n >> examples has a norm of at most << R >>, and a hyperplane through the origin separates them with a
  geometric margin of << gamma >>. A perceptron with no bias term starts from zero weights and cycles through them. What bound does the
  convergence theorem put on its number of updates?
parts:
  updates: {kind: choice, answer: bound, options: 4}
mistakes:
  not_squared: {set: {bound: ratio}, say: The bound squares the ratio.}
  radius_not_squared: {set: {bound: ratio^2 / R}, say: The radius is squared too.}
  margin_not_squared: {set: {bound: ratio^2 * gamma}, say: The margin is squared too.}
  diameter: {set: {ratio: 2 * R / gamma}, say: 'The bound uses the largest norm, not the diameter.'}
  full_width: {set: {ratio: R / (2 * gamma)}, say: The margin is measured to one side only.}
  margin_squared_twice: {set: {ratio: R / gamma^2}, say: 'The margin is squared once, with the ratio.'}
  radius_squared_twice: {set: {ratio: R^2 / gamma}, say: 'The radius is squared once, with the ratio.'}
  for_each_example: {set: {bound: n * ratio^2}, say: The bound does not depend on the number of examples.}
solution: With the largest norm $R$ and the margin $\gamma$, the bound is $(R / \gamma)^2$, whatever the number of examples and their order.
examples:
  - with: {R: 4, gamma: 0.1}
    expect: {updates: 1600}
