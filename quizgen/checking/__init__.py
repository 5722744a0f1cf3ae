"""`quizgen check`: finding the faults of a question before a student does."""
