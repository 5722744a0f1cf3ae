"""Canvas Classic Quizzes: a QTI 1.2 zip out, and the cells of its Student Analysis report back."""
