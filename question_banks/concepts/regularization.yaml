title: Regularization and the bound
tags: [concepts, trade-off]
prompt: |
  A learner finds the exact minimum of (training loss) $+\ \lambda\, r(w)$, where $r(w) \ge 0$ measures the complexity of
  the hypothesis $w$ and $\lambda \ge 0$. The training set is fixed. Which statements are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - text: Raising $\lambda$ cannot lower the training loss of the chosen hypothesis.
        correct: true
        group: loss
      - text: Raising $\lambda$ never raises the training loss of the chosen hypothesis.
        say: A heavier penalty gives up fit in return for simplicity.
        group: loss
      - text: Raising $\lambda$ cannot raise the complexity $r(w)$ of the chosen hypothesis.
        correct: true
      - text: Raising $\lambda$ always lowers the true error of the chosen hypothesis.
        say: Too heavy a penalty underfits.
      - text: The penalty plays the role of the complexity term in a generalization bound.
        correct: true
      - text: The $\lambda$ with the lowest training loss has the lowest true error.
        say: Training loss always favours $\lambda = 0$, which may overfit.
      - text: A larger $\lambda$ can lower the true error while it raises the training loss.
        correct: true
solution: |
  A bound on true error is training error plus a term that grows with complexity, and the regularized objective has the
  same form. A larger $\lambda$ trades fit for simplicity. True error may fall at first, and rises if the trade goes too far.
