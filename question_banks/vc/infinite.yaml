title: Classes of infinite VC dimension
tags: [vc, concepts]
params:
  d: 100 * integer(2, 50)
  k: integer(5, 40)
steps:
  separators: vc(halfspaces(d))
  unions: vc(intervals(k))
  polygons: vc(convex_polygons(k))
prompt: Which of these classes have infinite VC dimension?
parts:
  classes:
    kind: select
    pick: 5
    options:
      - text: All convex sets in the plane, positive inside
        correct: vc(convex_sets()) == inf
        say: Any subset of points on a circle is cut out by its own convex hull.
      - text: $\operatorname{sign}(\sin\omega x)$ on the line, for any real $\omega$
        correct: vc(sine_waves()) == inf
        say: One parameter is enough to shatter the points $2^{-1}, \dots, 2^{-n}$ for every $n$.
      - text: 1-nearest-neighbour rules with any number of stored examples
        correct: vc(nearest_neighbour()) == inf
        say: Storing the points with the wanted labels makes any labelling.
      - text: Linear separators with a bias on << d >> real features
        correct: separators == inf
        say: The class is infinite, but its VC dimension is << separators >>.
      - text: Unions of at most << k >> intervals on the line
        correct: unions == inf
        say: The VC dimension is << unions >>.
      - text: Convex polygons with at most << k >> sides, positive inside
        correct: polygons == inf
        say: The VC dimension is << polygons >>.
      - text: All Boolean functions of << k >> Boolean features
        say: There are only $2^{<< k >>}$ inputs to shatter.
solution: |
  The VC dimension is infinite when sets of every size can be shattered, as with convex sets, sine waves and nearest
  neighbours. Having infinitely many hypotheses is not enough, and having few parameters does not rule it out.
examples:
  - with: {d: 200, k: 5}
    expect: {separators: 201, unions: 10, polygons: 11}
