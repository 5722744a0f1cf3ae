title: Three short parts
params:
  d: integer(2, 9)
steps:
  v: vc(halfspaces(d))
prompt: Consider half-spaces in $\mathbb{R}^{<< d >>}$.
parts:
  dimension: {kind: choice, answer: v, ask: What is their VC dimension?}
  even: {kind: true_false, answer: d > 5, ask: They shatter some set of seven points.}
  trend:
    kind: choice
    ask: As $d$ grows, the bound
    options: [{text: 'rises, slowly', correct: true}, {text: falls}, {text: 'stays $< 1$'}]
