"""What each student gets wrong, and what they should practise next. Nothing here affects a grade."""
