title: The parameters of a convolutional layer
tags: [deep, convolution, poll]
params:
  k: choice(3, 5, 7)
  channels: integer(3, 8)
  filters: 2 * integer(5, 12)
where: channels != k
steps:
  count: conv_parameters(k, channels, filters)
prompt: |
  A convolutional layer maps << channels >> input channels to << filters >> output channels with $<< k >> \times << k >>$ filters, each with a bias.
  How many parameters does it have?
parts:
  count: {kind: choice, answer: count, options: 4}
# These land so close to the key that they would point to it.
mistakes: {count.input_biases: off, count.one_bias: off}
solution: One filter reaches through all the input channels, and makes one output channel.
examples:
  - with: {k: 7, channels: 4, filters: 18}
    expect: {count: 3546}
