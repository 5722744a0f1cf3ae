"""Typed text and a rule give a mark. An answer is read first and judged second."""
