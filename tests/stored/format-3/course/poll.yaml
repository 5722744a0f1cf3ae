title: Lecture
poll: {free: 1}
questions: [questions/even]
