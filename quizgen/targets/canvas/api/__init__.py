"""Canvas's REST API: rosters and responses in, quizzes and grades out."""
