title: Seeding with k-means++
tags: [clustering, k-means]
params:
  x: sorted(distinct_integers(5, 0, 12))
  picks: distinct_integers(3, 0, 4)
  a: x[picks[0]]
  b: x[picks[1]]
  c: x[picks[2]]
steps:
  D: (x - a)^2
  second: (b - a)^2 / sum(D)
  E: min(D, (x - b)^2)
  third: min((c - a)^2, (c - b)^2) / sum(E)
labels: {D: 'D^2_\text{one centre}', E: 'D^2_\text{two centres}'}
prompt: |
  The data are the numbers << x >>. $k$-means++ draws each new centre from the data, with probability proportional to the
  squared distance from the nearest centre chosen so far. The first centre is << a >>.
parts:
  second: {kind: number, ask: What is the probability that the second centre is << b >>?, answer: second, decimals: 3}
  third: {kind: number, ask: Suppose that the second centre is << b >>. What is the probability that the third centre is << c >>?, answer: third, decimals: 3}
mistakes:
  not_squared: {set: {second: abs(b - a) / sum(abs(x - a))}, say: The weights are squared distances.}
  newest_centre: {set: {third: (c - b)^2 / sum((x - b)^2)}, say: Each point is measured from the nearer of the two centres.}
solution: Call the centres $a$, $b$ and $c$. Divide a point's squared distance by the sum over all five. A centre has weight 0, and far points are favoured.
examples:
  - with: {x: '[0, 4, 8, 11, 12]', a: 0, b: 4, c: 11}
    expect: {second: 0.04638, third: 0.37984}
