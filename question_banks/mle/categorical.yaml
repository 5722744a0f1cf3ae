title: The MLE for a loaded die
tags: [mle, poll]
params:
  rolls: sample("categorical", integer(9, 15), [3, 2, 2, 1]) + 1
  face: integer(1, 4)
where: 1 < count(rolls, face) < len(rolls) / 2
steps:
  p: mle("categorical", rolls, face)
labels: {p: \hat p}
prompt: A loaded four-sided die is rolled << len(rolls) >> times, independently, and shows << rolls >>. What is the maximum-likelihood estimate of the probability of a << face >>?
parts:
  estimate:
    kind: choice
    answer: p
    options: 4
    range: [0, 1]
mistakes:
  p.smoothed: off
  add_one:
    set:
      p: (count(rolls, face) + 1) / (len(rolls) + 4)
    say: Adding one to every count uses a prior; maximum likelihood takes the counts as they are.
  fair_die:
    set:
      p: 1 / 4
    say: The die is loaded, so the estimate comes from the rolls.
  one_roll:
    set:
      p: 1 / len(rolls)
    say: Count every roll that shows this face.
  divided_by_total:
    set:
      p: count(rolls, face) / sum(rolls)
    say: Divide by the number of rolls, not by the sum of the faces.
solution: The estimate for each face is its share of the rolls.
examples:
  - with: {rolls: "[1, 2, 2, 4, 3, 2, 1, 1]", face: 2}
    expect: {estimate: 0.375}
