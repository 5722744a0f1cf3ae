title: Convex polygons
tags: [vc, plane]
params:
  k: integer(3, 9)
steps:
  H: convex_polygons(k)
  d: vc(H)
labels: {d: '\mathrm{VC}(H)'}
prompt: |
  Each hypothesis is positive inside a convex polygon with at most $k = << k >>$ sides, and negative outside it. What is
  the VC dimension? (Hint: put the points on a circle.)
parts:
  dimension: {kind: number, answer: d, options: 4}
solution: |
  Any labelling of << d >> points on a circle has at most << k >> runs of negative points, and one side cuts off each run:

  << plot_shattered(H) >>

  Take any << d + 1 >> points. If one is inside the hull of the others, it cannot be the only negative one. If not,
  alternate the labels around the hull. Each of the << k + 1 >> negative points then needs a side of its own:

  << plot_impossible(H) >>
examples:
  - with: {k: 3}
    expect: {dimension: 7}
