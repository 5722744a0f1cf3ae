title: Show that a function is not a kernel
tags: [kernels, example]
params: {u: 'distinct_integers(2, 2, 7)', sign_of: 'choice(1, -1)', scale: 'integer(1, 2)'}
where: abs(u[0] - u[1]) > 1
steps:
  K: '[[u[0]^2, sign_of * (u[0] * u[1] + 1)], [sign_of * (u[0] * u[1] + 1), u[1]^2]] * scale'
  v: '[u[1], -sign_of * u[0]]'
labels: {K: off}
prompt: |
  A symmetric similarity function gives the matrix $K = << matrix(K) >>$ on two points. A valid kernel always gives a positive semidefinite matrix.
parts:
  witness:
    kind: matrix
    ask: Give a vector $v$ with $v^\top K v < 0$, which shows that this function is not a valid kernel.
    answer: v
    accept: dot(response, K @ response) < 0
solution: The determinant is negative, so $K$ has a negative eigenvalue. Choose the signs to make the cross term negative, and the sizes to make the two square terms equal. Here $v^\top K v = << dot(v, K @ v) >>$.
