title: 'Homework: recurrent networks and language models'
instructions: Logarithms are natural unless a base or a unit is given.
questions:
  - {use: sequences/rnn-states, points: 4}
  - {use: sequences/parameters, points: 2}
  - {use: sequences/through-time, points: 3}
  - {use: sequences/bigram, points: 2}
  - {use: sequences/perplexity, as: number, points: 2}
  - {use: sequences/sampling, points: 2}
  - {use: deep/attention, points: 3}
  - {use: sequences/concepts, points: 2}
