"""Courses, and who is enrolled in each with which role."""
