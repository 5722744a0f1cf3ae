title: The parameters of a gated recurrent layer
tags: [sequences, rnn]
params: {cell: [{name: An LSTM, kind: lstm, parts: three gates and the candidate cell state}, {name: A GRU, kind: gru, parts: two gates and the candidate state}], d: 'integer(3, 12)', h: 'integer(4, 12)', T: '10 * integer(2, 6)'}
where: d != h
steps:
  count: rnn_parameters(d, h, cell.kind)
prompt: |
  << cell.name >> layer reads a sequence of << T >> input vectors of size << d >>, and has a hidden state of size << h >>. Each of its << cell.parts >> is
  computed from the input and the previous hidden state, with one bias for each unit. How many parameters does the layer have?
parts:
  count: {kind: number, answer: count}
mistakes:
  for_each_step: {set: {count: 'T * rnn_parameters(d, h, cell.kind)'}, say: The same weights are used at every time step.}
solution: The weights are shared over time, so the length of the sequence does not matter.
