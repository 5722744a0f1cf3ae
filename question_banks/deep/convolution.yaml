title: Convolution, ReLU and pooling by hand
tags: [deep, convolution]
params:
  image: integer_matrix(3, 3, 0, 4)
  entries: shuffled([1, -1, 0, choice(2, -2, 1)])
  kernel: '[entries[:2], entries[2:]]'
  b: -integer(1, 3)
where: pooled > 0
steps:
  C: convolve(image, kernel)
  A: relu(C + b)
  pooled: max_pool(A, 2)[0][0]
prompt: |
  A layer slides the kernel $K$ over the image $I$ with stride 1 and no padding. The kernel is not flipped.

  $$I = << matrix(image) >>, \qquad K = << matrix(kernel) >>$$
parts:
  map: {kind: matrix, ask: What is the $2 \times 2$ output?, answer: C, points: 2}
  activated: {kind: matrix, ask: 'Add the bias $<< b >>$ to each entry of that output, and then apply ReLU. What is the result?', answer: A}
  pooled: {kind: number, ask: What is the output of $2 \times 2$ max pooling on the result of the ReLU?, answer: pooled}
solution: Each output entry is the sum of the kernel's weights times the four pixels under them.
examples:
  - with: {image: '[[1, 3, 0], [0, 3, 3], [2, 4, 3]]', kernel: '[[1, 1], [-1, 0]]', b: -3}
    expect: {map: '[[4, 0], [1, 2]]', activated: '[[1, 0], [0, 0]]', pooled: 1}
