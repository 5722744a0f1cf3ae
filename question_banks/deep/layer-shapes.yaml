title: The shape and size of a convolutional layer
tags: [deep, convolution]
params:
  n: choice(28, 32, 48, 64, 96)
  channels: choice(3, 4, 8)
  filters: choice(6, 10, 16, 20)
  k: choice(3, 5, 7)
  stride: integer(1, 3)
  padding: integer(1, (k - 1) / 2)
steps:
  side: conv_output(n, k, stride, padding)
  outputs: side^2 * filters
  parameters: conv_parameters(k, channels, filters)
prompt: |
  An input of $<< n >> \times << n >>$ pixels has << channels >> channels. A convolutional layer applies << filters >> filters
  of $<< k >> \times << k >>$, each with a bias, with stride << stride >>. The input is padded with << padding >>
  << "zero" if padding == 1 else "zeros" >> on every side, and a filter never extends past the padded input.
parts:
  side: {kind: number, ask: What is the width of the output?, answer: side}
  outputs: {kind: number, ask: 'How many values does the output have in total, over all its channels?', answer: outputs}
  parameters: {kind: number, ask: How many parameters does the layer have?, answer: parameters}
mistakes:
  channels_kept: {set: {outputs: side^2 * filters * channels}, say: Each filter sums over the input channels and gives one map.}
solution: The output has one channel for each filter. The parameters do not depend on the size of the image.
examples:
  - with: {n: 64, channels: 4, filters: 16, k: 5, stride: 2, padding: 1}
    expect: {side: 31, outputs: 15376, parameters: 1616}
