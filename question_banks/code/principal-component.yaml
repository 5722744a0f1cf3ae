title: The first principal component in code
tags: [code, pca]
params:
  n: integer(5, 8)
  X: integer_matrix(n, 2, 0, 90) / 10
where: abs(direction[0]) > 0.05
steps:
  centred: X - mean(X, axis=0, keepdims=true)
  direction: principal_component(centred)
prompt: |
  Return the unit vector along which the rows of `X` vary most. Of its two signs, return the one whose first entry is
  positive.
parts:
  code: {kind: code, function: first_component, inputs: [X], answer: direction}
mistakes:
  direction.not_centred: off
  direction.entries_swapped: off
  direction.sign_of_covariance: off
  direction.widest_axis: off
  not_centred:
    set: {direction: 'principal_component(concat(X, -X))'}
    say: Subtract the mean from each point first.
solution: |
  Centre the data, and take the eigenvector of its covariance matrix that has the largest eigenvalue. `np.linalg.eigh`
  puts it in the last column.
