"""The expression language: its numbers, formulas, parser and display. Standard library only, Python 3.10."""
