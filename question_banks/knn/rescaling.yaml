title: How a feature's units change the neighbours
tags: [knn, scaling]
params:
  X: transpose([distinct_integers(4, 1, 9), 10 * distinct_integers(4, 1, 9)])
  q: '[integer(3, 7), 10 * integer(3, 7)]'
where:
  - len(distinct(raw)) == len(distinct(scaled)) == 4
  - min(scaled) > 0 and argmin(raw) != argmin(scaled)
steps:
  raw: distances(X, q)
  scaled: distances([x / [1, 10] for x in X], q / [1, 10])
prompt: |
  Four parcels are described by their mass and length. A new parcel has a mass of << q[0] >> kg and a length of
  << q[1] >> cm. Order the four by their Euclidean distance from it, the nearest first.
  << table(transpose(X), ["parcel", 1, 2, 3, 4], ["mass (kg)", "length (cm)"]) >>
parts:
  raw:
    kind: ordering
    ask: Use the numbers as they stand.
    items:
      - {text: Parcel 1, value: 'raw[0]'}
      - {text: Parcel 2, value: 'raw[1]'}
      - {text: Parcel 3, value: 'raw[2]'}
      - {text: Parcel 4, value: 'raw[3]'}
  scaled:
    kind: ordering
    ask: Now divide every length by 10 first, the new parcel's too.
    items:
      - {text: Parcel 1, value: 'scaled[0]'}
      - {text: Parcel 2, value: 'scaled[1]'}
      - {text: Parcel 3, value: 'scaled[2]'}
      - {text: Parcel 4, value: 'scaled[3]'}
solution: |
  The feature with the larger numbers dominates the distance, so the change of units changes the nearest neighbour from
  parcel << argmin(raw) + 1 >> to parcel << argmin(scaled) + 1 >>.
