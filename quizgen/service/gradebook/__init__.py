"""The course's grades, worked out from the stored scores, and each person's home page."""
