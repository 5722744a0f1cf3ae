title: A confusion matrix whose accuracy misleads
tags: [evaluation, example]
params: {n: '100 * integer(2, 9)', P: '10 * integer(2, 4)', percent_right: 'choice(90, 92, 94, 95)', R: 'choice(0.2, 0.3, 0.4)'}
where: 0 < errors - (P - P * R) <= P * R * 3
steps:
  errors: n - n * percent_right / 100
  counts: '[P * R, P - P * R, errors - (P - P * R), n - errors - P * R]'
labels: {errors: off, counts: '(\mathrm{TP}, \mathrm{FN}, \mathrm{FP}, \mathrm{TN})'}
prompt: A test set has << n >> examples, of which << P >> are positive.
parts:
  counts:
    kind: matrix
    ask: Give whole numbers $(\mathrm{TP}, \mathrm{FN}, \mathrm{FP}, \mathrm{TN})$ for a classifier with accuracy at least << percent_right >>%, recall at most << R >>, and precision at least 0.25 but below 1.
    answer: counts
    accept: >-
      all(response >= 0) and response == floor(response) and sum(response) == n and response[0] + response[1] == P
      and response[1] + response[2] <= errors and response[0] <= P * R and 0 < response[2] <= 3 * response[0]
solution: The accuracy allows << errors >> errors, which is room to miss most of the << P >> positives. The precision needs at least one false positive, and at most three for each true positive.
