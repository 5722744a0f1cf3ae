"""Printed exams, as PDF, LaTeX or HTML, and the files that graders need on the day."""
