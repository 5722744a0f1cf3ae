title: The size of a test set
tags: [pac, agnostic, word-problem]
params:
  trained: 1000 * integer(2, 90)
  points: choice(1, 1.5, 2, 2.5, 3, 4, 5)
  delta: choice(0.1, 0.05, 0.03, 0.02, 0.01)
steps:
  eps: points / 100
  n: finite_agnostic(1, eps, delta)
labels: {eps: "off"}
prompt: |
  A hospital compared << trained >> classifiers on its training data and has chosen one. An auditor will now test
  that classifier on fresh, independent cases, and wants the test error to be within << percent(eps) >> (in absolute
  terms) of the true error with probability at least << percent(1 - delta) >>. The two-sided Hoeffding bound for a class $H$ is
  $n \ge \frac{1}{2\epsilon^2}\left(\ln|H| + \ln\frac{2}{\delta}\right)$. What is the least number of test cases that it
  shows to be enough?
parts:
  cases: {kind: choice, answer: n}
mistakes:
  paid_for_the_search:
    set:
      n: finite_agnostic(trained, eps, delta)
    say: The search used other data. Only one hypothesis ever meets the test set, so $|H| = 1$.
  n.size_for_log_size: {say: 'With one hypothesis, $\ln|H| = \ln 1 = 0$, not 1.'}
solution: |
  The classifier was fixed before the test cases were drawn, so the bound needs to hold for one hypothesis only:
  $|H| = 1$, $\epsilon = << eps >>$ and $\delta = << delta >>$.
examples:
  - with: {points: 5, delta: 0.03}
    expect: {cases: 840}
