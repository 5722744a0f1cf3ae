title: Writing down a likelihood
tags: [mle, poll]
params:
  ones: integer(2, 9)
  zeros: integer(2, 9)
where: ones != zeros
symbols:
  phi: [0, 1]
steps:
  L: likelihood("bernoulli", [1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0][9 - ones:9 + zeros], phi)
labels: {L: L(\phi)}
prompt: |
  A coin lands heads with probability $\phi$. It is tossed << ones + zeros >> times independently, and one particular
  sequence with << ones >> heads comes up. What is the likelihood of that sequence?
parts:
  likelihood: {kind: choice, answer: L, options: 4}
mistakes:
  added:
    set:
      L: ones * phi + zeros * (1 - phi)
    say: The probabilities of independent tosses multiply.
  tails_ignored:
    set:
      L: phi^ones
    say: Each tail contributes a factor $1 - \phi$.
  all_tosses:
    set:
      L: phi^ones * (1 - phi)^(ones + zeros)
    say: Only the tails contribute a factor $1 - \phi$.
  logarithm:
    set:
      L: ones * ln(phi) + zeros * ln(1 - phi)
    say: That is the log-likelihood.
solution: Multiply a factor $\phi$ for each head and a factor $1 - \phi$ for each tail.
examples:
  - with: {ones: 3, zeros: 2}
    expect: {likelihood: phi^3*(1 - phi)^2}
