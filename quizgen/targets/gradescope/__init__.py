"""Gradescope: online-assignment text, an autograder, and bubble-sheet keys."""
