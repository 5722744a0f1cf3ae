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
  << table(transpose(X), ["parcel", "A", "B", "C", "D"], ["mass (kg)", "length (cm)"]) >>
parts:
  raw:
    kind: ordering
    shuffle: false
    ask: Use the features without rescaling.
    items:
      - {text: Parcel A, value: 'raw[0]'}
      - {text: Parcel B, value: 'raw[1]'}
      - {text: Parcel C, value: 'raw[2]'}
      - {text: Parcel D, value: 'raw[3]'}
  scaled:
    kind: ordering
    shuffle: false
    ask: Now first divide every length by 10, including that of the new parcel.
    items:
      - {text: Parcel A, value: 'scaled[0]'}
      - {text: Parcel B, value: 'scaled[1]'}
      - {text: Parcel C, value: 'scaled[2]'}
      - {text: Parcel D, value: 'scaled[3]'}
solution: |
  The feature with the larger numbers dominates the distance, so the change of units changes the nearest neighbour from
  parcel << ["A", "B", "C", "D"][argmin(raw)] >> to parcel << ["A", "B", "C", "D"][argmin(scaled)] >>.
