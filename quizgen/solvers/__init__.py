"""The mathematics, each function with its mistakes. Importing a module here registers its solvers."""

from quizgen.solvers import bounds

__all__ = ["bounds"]
