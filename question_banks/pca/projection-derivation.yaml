title: Encoding and decoding with PCA
tags: [pca, derivation]
symbols: {U: 'matrix(d, k, "orthonormal")', x: vector(d), mu: vector(d)}
steps:
  z: transpose(U) @ (x - mu)
  x_hat: mu + U @ z
  error: norm(x - x_hat)^2
prompt: |
  The columns of the $d \times k$ matrix $U$ are the first $k < d$ principal components, which are orthonormal. The data have the mean $\mu$.
  A point $x$ is encoded as the vector $z$ of length $k$ that minimizes $\lVert x - \mu - Uz \rVert^2$. Type a vector's length as `norm(r)` or `||r||`.
parts:
  code: {kind: formula, ask: Give $z$., answer: z}
  reconstruction: {kind: formula, ask: 'Give the reconstruction $\hat x$, without using $z$.', answer: x_hat}
  error: {kind: formula, ask: 'Give the squared reconstruction error, without using $z$ or $\hat x$.', answer: error}
mistakes:
  not_centred: {set: {z: transpose(U) @ x}, say: Subtract the mean first.}
  mean_not_restored: {set: {x_hat: U @ z}, say: Add the mean back.}
  transpose_lost: {set: {z: U @ (x - mu)}, say: 'Each coordinate is a dot product with a column of $U$, so multiply by $U^\top$.'}
solution: This is least squares with $U^\top U = I$. By Pythagoras' theorem, the error is also $\lVert x - \mu \rVert^2 - \lVert z \rVert^2$.
