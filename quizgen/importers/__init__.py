"""Quizzes from other tools, turned into question files and an exam file."""
