title: Why high accuracy can mislead
tags: [evaluation, written]
params:
  n: choice(1000, 2000, 5000)
  faulty: integer(12, 40)
  found: integer(2, 6)
  alarms: found + integer(2, 9)
prompt: |
  Of << n >> parts in a test set, << faulty >> are faulty. A classifier flags << found >> of those, and wrongly flags << alarms >> good parts.
  Its maker points out that it classifies << n - faulty + found - alarms >> of the << n >> correctly.
parts:
  explanation:
    kind: text
    ask: In two or three sentences, explain why that is no evidence of a good classifier. Compute a more informative measure.
    rubric:
      - {say: 'Says that faults are rare (<< faulty >> in << n >>), so sound parts decide the accuracy', points: 1}
      - {say: 'Compares with flagging nothing, which is right about << n - faulty >> parts', points: 1}
      - {say: 'Computes a measure for the rare class, such as recall, << found >>/<< faulty >>, or precision, << found >>/<< found + alarms >>', points: 2}
      - {say: Confuses precision with recall, points: -1}
solution: |
  Nearly every part is sound, so a rule that flags nothing is right about << n - faulty >> of them, and beats this classifier.
  Its recall is only << found >>/<< faulty >>, and its precision << found >>/<< found + alarms >>.
