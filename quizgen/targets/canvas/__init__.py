"""Canvas's Classic Quizzes and New Quizzes: a QTI 1.2 zip out, and the cells of a Student Analysis report back."""
