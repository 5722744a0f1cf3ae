title: What PCA finds
tags: [pca, poll]
prompt: PCA is applied to centred data. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: The coordinates along different components are always uncorrelated., correct: true, group: correlation}
      - {text: The coordinates along different components are statistically independent., group: correlation, say: Uncorrelated is weaker than independent.}
      - {text: Changing one feature's units can change the components., correct: true, group: scale}
      - {text: Rotating the data can change a component's share of the variance., group: scale, say: The components turn with the data.}
      - {text: The first component minimizes the squared distances from the points to their projections., correct: true, group: line}
      - {text: The first component is the regression line of $x_2$ on $x_1$., group: line, say: Regression measures its errors along one axis.}
      - {text: The direction that best separates two classes can be among the components that are discarded., correct: true, group: labels}
      - {text: The first component is the one that best separates the classes., group: labels, say: PCA never sees the labels.}
      - {text: Keeping every component reconstructs the data exactly., correct: true, group: all}
      - {text: Keeping one more component can increase the reconstruction error., group: all, say: It removes that component's variance from the error.}
solution: |
  PCA rotates the data to uncorrelated axes, ordered by variance. That also minimizes the perpendicular error of dropping
  the last ones. It ignores labels, and depends on the features' scales.
