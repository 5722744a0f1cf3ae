"""Runs a student's program on given inputs, and returns its outputs. No key enters, and nothing is compared here.

The Gradescope autograder carries this package, so it needs only Python 3.10.
"""
