title: What probably and approximately mean
tags: [concepts, pac, poll]
params:
  eps: choice(0.1, 0.05, 0.02, 0.03)
  delta: choice(0.1, 0.05, 0.02, 0.01)
where: eps != delta
prompt: A learner meets the PAC criterion with $\epsilon = << eps >>$ and $\delta = << delta >>$. Which of these says exactly what the criterion requires?
parts:
  promise:
    kind: choice
    pick: 4
    options:
      - text: With probability at least << 1 - delta >>, its true error is at most << eps >>.
        correct: true
      - text: With probability at least << 1 - eps >>, its true error is at most << delta >>.
        say: $\epsilon$ limits the error, and $\delta$ the chance of a bad training set.
      - text: With probability at least << 1 - delta >>, its training error is at most << eps >>.
        say: The promise is about new examples.
      - text: With probability at least << delta >>, its true error is at most << eps >>.
        say: $\delta$ is the probability of failure.
      - text: With probability at least << 1 - delta >>, its true error is exactly << eps >>.
        say: $\epsilon$ is only an upper limit.
      - text: Whatever training set is drawn, its true error is at most << eps >>.
        say: An unlucky training set can always mislead a learner.
solution: |
  "Approximately" is the true error of at most $\epsilon$. "Probably" is the chance, at least $1 - \delta$, of drawing a
  training set from which the learner gets that close.
