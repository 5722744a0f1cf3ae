title: What makes a kernel
tags: [kernels, concepts]
prompt: Let $k_1$ and $k_2$ be valid kernels. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: The sum $k_1 + k_2$ is always a valid kernel., correct: true, group: sum}
      - {text: The difference $k_1 - k_2$ is always a valid kernel., group: sum, say: It can give a point a negative squared length.}
      - {text: The kernel matrix of $k_1$ cannot have a negative eigenvalue., correct: true, group: sign}
      - {text: The kernel matrix of $k_1$ has no negative entries., group: sign, say: Even the plain dot product can be negative.}
      - {text: The Gaussian kernel's feature space has infinitely many dimensions., correct: true, group: features}
      - {text: A kernel method computes the feature vector of each example., group: features, say: It needs only the kernel's values.}
      - {text: A narrower Gaussian kernel makes overfitting more likely., correct: true, group: width}
      - {text: A narrower Gaussian kernel makes the decision boundary smoother., group: width, say: Each example then affects only its close neighbourhood.}
      - {text: The size of the kernel matrix grows with the square of the number of examples., correct: true, group: cost}
      - {text: The size of the kernel matrix grows with the dimension of the feature space., group: cost, say: It has one entry for each pair of examples.}
solution: A kernel is a dot product of feature vectors, so its matrices are positive semidefinite. Adding kernels joins their features. The cost depends on the number of examples, and not on the number of features.
