title: What each building block is for
tags: [deep]
prompt: Deep networks are assembled from a few standard blocks.
parts:
  blocks:
    kind: matching
    ask: Match each block with what it does.
    pick: 4
    pairs:
      - {left: Dropout, right: Sets randomly chosen units to zero during training}
      - {left: Residual connection, right: Adds a block's input to its output}
      - {left: Batch normalization, right: Standardizes each feature over the examples that are processed together}
      - {left: Causal mask, right: Hides later tokens from each position}
      - {left: Positional encoding, right: Tells attention the order of the tokens}
      - {left: Max pooling, right: Shrinks a feature map and learns nothing}
      - {left: Gradient clipping, right: Limits the size of each update}
solution: |
  Dropout regularizes. Residual connections, normalization and clipping keep gradients usable. Attention by itself ignores
  order and sees every token, which positional encodings and masks put right. Pooling lowers the resolution.
