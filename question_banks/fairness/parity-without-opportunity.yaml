title: Demographic parity without equal opportunity
tags: [fairness, example]
params: {P: '10 * integer(4, 6)', TP: 'P * choice(0.8, 0.9)', FP: 'integer(2, 9)', Q: '10 * integer(2, 4)'}
where: selected - Q / 2 <= 100 - Q
steps:
  selected: TP + FP
  counts: '[Q / 2, selected - Q / 2]'
labels: {counts: '(TP, FP)'}
prompt: |
  Groups A and B have 100 applicants each. In group A, << P >> are qualified, and a classifier accepts << TP >> of those and << FP >> of the
  unqualified. In group B, << Q >> are qualified.
parts:
  counts:
    kind: matrix
    ask: Give the numbers of qualified and of unqualified applicants to accept in group B, so that demographic parity holds exactly, but B's true positive rate is at least 0.25 below A's.
    answer: counts
    accept: response == floor(response) and sum(response) == selected and all(0 <= response <= [Q, 100 - Q]) and response[0] / Q <= TP / P - 0.25
solution: Parity needs << selected >> acceptances in group B, and says nothing about who gets them. A's true positive rate is << TP / P >>, so at most << floor(Q * (TP / P - 0.25)) >> of them may go to qualified applicants.
