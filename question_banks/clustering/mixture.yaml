title: One round of EM for a mixture
tags: [clustering, em]
params:
  x: sorted(distinct_integers(3, 0, 9))
  weight: choice(0.2, 0.4, 0.6, 0.8)
  means: '[integer(2, 4), integer(5, 7)]'
  sd: choice(2, 3)
  f1: '[round(exp(-((t - means[0]) / sd)^2 / 2) / (sd * sqrt(2 * pi)), 2) for t in x]'
  f2: '[round(exp(-((t - means[1]) / sd)^2 / 2) / (sd * sqrt(2 * pi)), 2) for t in x]'
where: min(concat(f1, f2)) >= 0.02 and len(distinct(r)) == 3
steps:
  r: weight * f1 / (weight * f1 + (1 - weight) * f2)
  share: sum(r) / 3
  mu: dot(r, x) / sum(r)
labels: {weight: \pi_1, share: \pi_1', mu: \mu_1'}
prompt: |
  A mixture of two Gaussians is fitted by EM. The components currently have the means << means[0] >> and << means[1] >>, each with standard deviation << sd >>,
  and the first has the mixing weight << weight >>. Use these rounded values of their densities at the three data points.
  << table([f1, f2], concat("$x$", x), ["component 1", "component 2"]) >>
parts:
  responsibilities: {kind: matrix, ask: What is the first component's responsibility for each point?, answer: r, decimals: 3}
  weight: {kind: number, ask: What is the first component's mixing weight after the M-step?, answer: share, decimals: 2}
  mean: {kind: number, ask: What is the first component's mean after the M-step?, answer: mu, decimals: 2}
mistakes:
  weights_ignored: {set: {r: f1 / (f1 + f2)}, say: Multiply each density by its component's mixing weight.}
  divided_by_n: {set: {mu: 'dot(r, x) / 3'}, say: 'Divide by the sum of the responsibilities, not by the number of points.'}
solution: The E-step is Bayes' rule at each point. The M-step counts each point in proportion to its responsibility $r$, and the new weight is the mean of $r$.
examples:
  - with: {x: '[2, 4, 7]', weight: 0.8, means: '[3, 6]', sd: 2}
    expect: {responsibilities: '[0.96, 0.85714, 0.4]', weight: 0.73905, mean: 3.67526}
