title: The price of a larger class
tags: [pac, finite, realizable, scaling]
params:
  extra: integer(3, 25)
  eps: choice(0.2, 0.1, 0.05, 0.02)
steps:
  factor: conjunctions(extra)
  rise: ln(factor) / eps
labels: {factor: r, rise: \Delta n}
prompt: |
  A learner of conjunctions, in which each feature appears as itself, appears negated or is absent, is given $M = << extra >>$ new Boolean
  features on top of those that it has. With $\epsilon = << eps >>$ and $\delta$ unchanged, by how much does
  $\frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)$ rise?
parts:
  rise: {kind: choice, answer: rise}
mistakes:
  factor.all_functions: off
  eps_dropped:
    set:
      rise: ln(factor)
    say: The rise in $\ln|H|$ is still divided by $\epsilon$.
  eps_squared:
    set:
      rise: ln(factor) / eps^2
    say: The realizable bound has $\epsilon$, not $\epsilon^2$.
  base_2:
    set:
      rise: log2(factor) / eps
    say: The bound uses the natural logarithm.
  base_10:
    set:
      rise: log10(factor) / eps
    say: The bound uses the natural logarithm.
solution: |
  The new features multiply $|H|$ by a factor $r$, which adds $\ln r$ to $\ln|H|$. The rise depends neither on $\delta$
  nor on how many features there were.
examples:
  - with: {extra: 10, eps: 0.1}
    expect: {rise: 109.861}
