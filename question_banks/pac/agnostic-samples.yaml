title: Sample complexity of a finite class with noisy labels
tags: [pac, finite, agnostic]
params:
  story:
    - {model: spam filters, item: emails}
    - {model: triage rules, item: patient records}
    - {model: fraud detectors, item: card payments}
  size: 50 * integer(2, 100)
  eps: choice(0.1, 0.05, 0.04, 0.02)
  delta: choice(0.1, 0.05, 0.02, 0.01)
where: eps != delta
steps:
  n: finite_agnostic(size, eps, delta)
prompt: |
  A team will choose among << size >> << story.model >>, and perhaps none of them is perfect. They want to be
  << percent(1 - delta) >> sure that, for all of them at once, training error is within << eps >> of true error.
  The << story.item >> are drawn independently. By the finite agnostic bound,
  $n \ge \frac{1}{2\epsilon^2}\left(\ln|H| + \ln\frac{2}{\delta}\right)$, what is the least number of labelled
  << story.item >> that is enough? Round only at the last step.
parts:
  samples: {kind: number, answer: n}
mistakes:
  n.rounded_down: {credit: 0.5}
  n.not_rounded: {credit: 0.5}
solution: Here $|H| = << size >>$, $\epsilon = << eps >>$ and $\delta = << delta >>$. A count of examples rounds up.
examples:
  - with: {size: 100, eps: 0.05, delta: 0.03}
    expect: {samples: 1761}
