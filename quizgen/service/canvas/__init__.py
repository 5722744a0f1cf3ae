"""Posting a course's grades to Canvas through its API."""
