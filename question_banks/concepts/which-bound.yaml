title: Which bound applies
tags: [concepts, pac, poll]
params:
  model:
    - {finite: true, what: conjunctions of Boolean features}
    - {finite: true, what: linear separators whose weights are 8-bit integers}
    - {finite: true, what: decision trees of depth 3 on Boolean features}
    - {finite: false, what: linear separators with real weights}
    - {finite: false, what: thresholds on a real-valued feature}
    - {finite: false, what: axis-aligned rectangles in the real plane}
  labels_are:
    - {realizable: true, what: produced without noise by one of these}
    - {realizable: true, what: predicted perfectly by an unknown one of these}
    - {realizable: false, what: produced by one of these and then flipped at random one time in ten}
    - {realizable: false, what: so irregular that each of these has true error above zero}
prompt: |
  The features are fixed, and a learner chooses among << model.what >>. The labels are << labels_are.what >>.
  Which setting is this?
parts:
  setting:
    kind: choice
    options:
      - {text: 'Realizable, with finite $|H|$', correct: model.finite and labels_are.realizable}
      - {text: 'Agnostic, with finite $|H|$', correct: model.finite and not labels_are.realizable}
      - {text: 'Realizable, with infinite $|H|$', correct: not model.finite and labels_are.realizable}
      - {text: 'Agnostic, with infinite $|H|$', correct: not model.finite and not labels_are.realizable}
solution: |
  <% if model.finite %>With a fixed number of features, each hypothesis is a finite list of discrete choices, so the
  class is finite.<% else %>A real parameter takes infinitely many values, so the class is infinite and needs a VC bound.<% endif %>

  <% if labels_are.realizable %>Some hypothesis has zero true error, so the setting is realizable.<% else %>No hypothesis
  has zero true error, so the setting is agnostic.<% endif %>
examples:
  - with: {model: 2, labels_are: 3}
    expect: {setting: 'Agnostic, with finite $|H|$'}
  - with: {model: 5, labels_are: 1}
    expect: {setting: 'Realizable, with infinite $|H|$'}
