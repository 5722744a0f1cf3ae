title: Penalties and least squares
tags: [regression, regularization, poll]
prompt: Which statements about linear regression with squared error are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Adding a feature cannot increase the least-squares training error., correct: true, group: feature}
      - {text: Adding a feature cannot increase the least-squares error on test data., group: feature, say: More features can overfit.}
      - {text: An $L_1$ penalty tends to make some weights exactly zero., correct: true, group: sparse}
      - {text: An $L_2$ penalty tends to make some weights exactly zero., group: sparse, say: 'It shrinks weights, but seldom to zero.'}
      - {text: Ridge regression with $\lambda > 0$ has a unique solution even if a feature is duplicated., correct: true, group: unique}
      - {text: Least squares has a unique solution even if a feature is duplicated., group: unique, say: The two copies can share their weight in any way.}
      - {text: Every local minimum of the loss is also a global minimum., correct: true, group: convex}
      - {text: Gradient descent can be trapped in a local minimum that is not global., group: convex, say: The loss is convex.}
      - {text: Fitting a cubic polynomial in $x$ is just linear regression on more features., correct: true, group: basis}
      - {text: The normal equations do not apply to fitting a cubic polynomial in $x$., group: basis, say: The powers of $x$ are just more features.}
solution: |
  The loss is convex in the weights, whatever the features are, and powers of $x$ are just features. More features fit the
  training data at least as well. Ridge makes the solution unique, and it is the $L_1$ penalty that makes it sparse.
