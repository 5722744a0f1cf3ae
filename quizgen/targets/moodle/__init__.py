"""Moodle: a question bank as Moodle XML out, and a quiz's responses report back."""
