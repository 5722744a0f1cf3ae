title: A convolution in code
tags: [code, deep]
params:
  side: integer(4, 5)
  image: integer_matrix(side, side, 0, 5)
  kernel: integer_matrix(2, 2, -2, 2)
  stride: integer(1, 2)
steps:
  used: kernel
  step: stride
  places: '[i for i in range(side - 1) if i % step == 0]'
  result: '[[sum(sum(image[i:i + 2, j:j + 2] * used)) for j in places] for i in places]'
prompt: |
  Slide the square `kernel` over the square `image`, moving `stride` pixels at a time and never past an edge. Return
  the matrix of the sums of products. As in deep-learning libraries, the kernel is not flipped.
parts:
  code: {kind: code, function: convolve, inputs: [image, kernel, stride], answer: result}
mistakes:
  kernel_flipped:
    set: {used: '[[kernel[1 - i][1 - j] for j in [0, 1]] for i in [0, 1]]'}
    say: The kernel is used as it is, and not flipped.
  stride_ignored:
    set: {step: 1}
    say: The kernel moves `stride` pixels at a time.
solution: |
  The corners of the windows are `range(0, side - k + 1, stride)` in each direction. Multiply each window by the
  kernel entry by entry, and add up.
