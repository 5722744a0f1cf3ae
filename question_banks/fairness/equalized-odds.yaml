title: The false positive gap
tags: [fairness]
params:
  counts: '[[integer(8, 40), integer(3, 15)], [integer(12, 25), integer(20, 45)], [integer(8, 40), integer(3, 15)], [integer(2, 10), integer(25, 60)]]'
steps:
  gap: false_positive_gap(counts[:2], counts[2:])
where: gap > 0.08
prompt: |
  Equalized odds asks for equal true positive rates and equal false positive rates. By how much does the false positive rate of group A exceed that of group B?

  << table([concat(counts[0], counts[1]), concat(counts[2], counts[3])], ["group", "true positives", "false negatives", "false positives", "true negatives"], ["A", "B"]) >>
parts:
  gap: {kind: choice, answer: gap, options: 4, decimals: 2, range: [0, 1]}
solution: The false positive rate is the share of a group's actual negatives that are predicted positive.
