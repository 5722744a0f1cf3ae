title: What the VC bounds say about error
tags: [vc, pac, scaling, concepts]
prompt: |
  Fix $\delta$, and let $d$ be the VC dimension. With $n > d$ independent examples and probability at least $1 - \delta$, a consistent hypothesis has true error
  $O\left(\frac{1}{n}\left(d\log\frac{n}{d} + \log\frac{1}{\delta}\right)\right)$. Any hypothesis has true error at most its training
  error plus $O\left(\sqrt{\frac{1}{n}\left(d + \log\frac{1}{\delta}\right)}\right)$. Which statements follow?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Four times the data halves the square-root term., correct: true, group: data}
      - {text: Twice the data halves the square-root term., say: 'That term falls as $1/\sqrt{n}$.', group: data}
      - {text: 'As $n$ grows, the first bound shrinks faster than the square-root term.', correct: true, group: rate}
      - {text: 'As $n$ grows, the square-root term shrinks faster than the first bound.', say: '$(\log n)/n$ falls faster than $1/\sqrt{n}$.', group: rate}
      - {text: Doubling both $d$ and $n$ does not raise the square-root term., correct: true}
      - {text: 'With enough data, every hypothesis has true error near zero.', say: 'The gap shrinks, but the training error may stay large.'}
      - {text: The bounds say nothing about a class with infinitely many hypotheses., say: They need only a finite VC dimension.}
      - {text: 'With enough data, the square-root term is as small as we like.', correct: true}
solution: |
  For finite $d$ both terms tend to zero, the first as $(\log n)/n$ and the second as $1/\sqrt{n}$. What matters most is the
  ratio $d/n$. A small gap does not make a poor hypothesis good.
