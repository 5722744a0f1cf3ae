title: Homework
questions: [gradient, plot]
