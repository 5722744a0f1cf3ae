title: Quiz
questions: [questions/sum]
