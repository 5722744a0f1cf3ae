"""The study page, practice questions, and the class's mistakes. Nothing here affects a grade."""
