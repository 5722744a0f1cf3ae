"""The questions that a course can use: its own, the server's and the shipped ones."""
