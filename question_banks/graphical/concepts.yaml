title: Chains, forks and colliders
tags: [graphical, independence, poll]
prompt: Each option gives a Bayesian network and two of its variables. In which does the graph guarantee that the two are independent?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: 'In $A \to B \to C$: $A$ and $C$, given $B$.', correct: true, group: chain}
      - {text: 'In $A \to B \to C$: $A$ and $C$, with nothing observed.', group: chain, say: A chain is open until its middle is observed.}
      - {text: 'In $A \leftarrow B \to C$: $A$ and $C$, given $B$.', correct: true, group: fork}
      - {text: 'In $A \leftarrow B \to C$: $A$ and $C$, with nothing observed.', group: fork, say: A common cause links its effects.}
      - {text: 'In $A \to B \leftarrow C$: $A$ and $C$, with nothing observed.', correct: true, group: collider}
      - {text: 'In $A \to B \leftarrow C$: $A$ and $C$, given $B$.', group: collider, say: Observing a common effect links its causes.}
      - {text: 'In $A \to B \leftarrow C \to D$: $A$ and $D$, with nothing observed.', correct: true, group: longer}
      - {text: 'In $A \to B \leftarrow C \to D$: $A$ and $D$, given $B$.', group: longer, say: Observing $B$ opens the only path.}
solution: Observing the middle node blocks a chain or a fork. A collider is the reverse, since it blocks until it is observed.
