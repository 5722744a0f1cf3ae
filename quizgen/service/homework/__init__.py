"""Homework: a paper whose questions are checked one at a time, with several tries each."""
