title: hw
questions: [questions/sum]
