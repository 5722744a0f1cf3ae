title: The receptive field of stacked convolutions
tags: [deep, convolution]
params:
  k: '[choice(3, 5, 7), choice(2, 3, 5), choice(3, 5)]'
  s: '[integer(1, 4), integer(1, 2), integer(1, 2)]'
# A first stride of 1, or one as long as the kernel, would let a mistake reach the key.
where: 1 < s[0] < k[0]
steps:
  two: k[0] + (k[1] - 1) * s[0]
  three: two + (k[2] - 1) * s[0] * s[1]
labels: {two: r_2, three: r_3}
prompt: |
  Three one-dimensional convolutions are applied in turn to a long signal. A unit's receptive field is the number of
  consecutive input samples from the first to the last that can affect it. Ignore the ends of the signal.
  << table([k, s], ["layer", 1, 2, 3], ["kernel width", "stride"]) >>
parts:
  two: {kind: number, ask: What is the receptive field of a unit of layer 2?, answer: two}
  three: {kind: number, ask: What is the receptive field of a unit of layer 3?, answer: three}
mistakes:
  strides_ignored: {set: {two: 'k[0] + k[1] - 1', three: 'sum(k) - 2'}, say: Neighbouring units are a stride apart in the layer below.}
  widths_multiplied: {set: {two: 'k[0] * k[1]', three: prod(k)}, say: The fields of neighbouring units overlap.}
solution: A kernel of width $k$ widens the field by $k - 1$ steps, each as long as the product of the earlier strides.
examples:
  - with: {k: '[5, 2, 3]', s: '[3, 2, 2]'}
    expect: {two: 8, three: 20}
