title: Text that looks like markup
prompt: |
  Tea costs $5 and cake $10. Suppose $a < b$ and $b > c$, where <script>alert(1)</script> is text, #panic("x") too,
  and so is \input{x}. $$\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$$

  (x) This line is prose, and so are [[these]] and [____](=1+-0).

  | class | $|H|$ |
  |---|--:|
  | A & B | $2^3$ |
parts:
  pick:
    kind: choice
    options:
      - text: (x) is not the key
        say: FEEDBACKMARK Look again.
      - text: '*** neither, B. this'
      - text: =1+1
      - text: '[x] $a<b$, or $1\,000$'
      - {text: The right one, correct: true}
      - {text: None of these, last: true}
