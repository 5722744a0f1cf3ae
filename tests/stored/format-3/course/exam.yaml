title: Midterm
minutes: 30
questions: [questions/sum, questions/even, questions/essay]
