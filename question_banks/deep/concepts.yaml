title: Convolutions and attention compared
tags: [deep, poll]
prompt: Which statements about convolutional layers and self-attention are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: The number of weights of a convolutional layer does not depend on the image's width., correct: true, group: size}
      - {text: A convolutional layer needs four times as many weights for an image twice as wide., group: size, say: The same filter is used everywhere.}
      - {text: Full self-attention computes a score for every pair of tokens., correct: true, group: cost}
      - {text: Full self-attention takes time linear in the number of tokens., group: cost, say: It grows with the square.}
      - {text: The attention weights of one query always sum to 1., correct: true, group: sum}
      - {text: The attention weights that all the queries put on one key sum to 1., group: sum, say: The softmax runs over the keys for each query.}
      - {text: A $1 \times 1$ convolution mixes the channels at each pixel., correct: true, group: pointwise}
      - {text: A $1 \times 1$ convolution widens the receptive field by one., group: pointwise, say: It reads a single position.}
      - {text: Two $3 \times 3$ layers with stride 1 have a $5 \times 5$ receptive field., correct: true, group: field}
      - {text: Two $3 \times 3$ layers with stride 1 have a $9 \times 9$ receptive field., group: field, say: The windows overlap.}
solution: |
  A convolution shares one local filter across positions, and that filter reads every channel. At stride 1, each layer
  widens the field by the kernel's side less 1. Attention compares each query with every key, and normalizes over the keys.
