"""Generate and grade randomized quizzes for machine-learning courses.

The names in `__all__` are the public interface. Each is imported on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quizgen.api import build, grade, solve
    from quizgen.errors import QuizgenError
    from quizgen.expressions.ties import Tie
    from quizgen.figures.pictures import figure
    from quizgen.marking.public import mark_formula, mark_number
    from quizgen.solvers.registry import solver

__all__ = ["QuizgenError", "Tie", "build", "figure", "grade", "mark_formula", "mark_number", "solve", "solver"]
_MODULES = {
    "QuizgenError": "errors",
    "Tie": "expressions.ties",
    "build": "api",
    "figure": "figures.pictures",
    "grade": "api",
    "mark_formula": "marking.public",
    "mark_number": "marking.public",
    "solve": "api",
    "solver": "solvers.registry",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'quizgen' has no attribute {name!r}")
    return getattr(import_module(f"quizgen.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
