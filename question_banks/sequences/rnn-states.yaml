title: Unrolling a recurrent network
tags: [sequences, rnn]
params: {W: 'integer_matrix(2, 2, -1, 2)', u: 'shuffled([choice(1, 2), choice(-1, 1)])', x: 'integers(3, -2, 3)', v: 'distinct_integers(2, -2, 3)'}
where: ['W[0, 1] != W[1, 0]', 'min([sum(state) for state in H]) > 0', 'H != rnn_states(W, transpose([u]), transpose([x]), "identity")', 'H[2] != relu(u * x[2])']
steps:
  H: rnn_states(W, transpose([u]), transpose([x]), "relu")
  output: dot(v, H[2])
prompt: |
  A recurrent network starts from $h_0 = (0, 0)$ and computes $h_t = \operatorname{ReLU}(W h_{t-1} + u\, x_t)$, with
  $$W = << matrix(W) >>, \qquad u = << vector(u) >>.$$
  The inputs $x_1$, $x_2$ and $x_3$ are << x >>.
parts:
  states: {kind: matrix, ask: 'Give $h_1$, $h_2$ and $h_3$, one in each row.', answer: H, points: 3}
  output: {kind: number, ask: 'The output is $v \cdot h_3$, with $v = (<< v >>)$. What is it?', answer: output}
solution: The same weights are used at every step, and each state carries the earlier inputs forward.
