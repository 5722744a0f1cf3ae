"""Hypothesis classes as values, and the questions that can be asked of them."""

from quizgen.solvers.classes import line, linear, listed, measures, shapes, stumps, unbounded

__all__ = ["line", "linear", "listed", "measures", "shapes", "stumps", "unbounded"]
