"""The kinds of argument that solvers take, each with its domain."""

from __future__ import annotations

from typing import Annotated, Any

from quizgen.expressions.numbers import Power, is_finite
from quizgen.solvers.registry import Domain

# `Any` stands for a number of any kind or a formula, which Python's operators and `expressions.functions` both take.
Probability = Annotated[Any, Domain("between 0 and 1", lambda value: 0 < value < 1, symbolic=True)]
Positive = Annotated[Any, Domain("positive", lambda value: value > 0 and is_finite(value), symbolic=True)]
Count = Annotated[
    Any, Domain("a whole number from 1 up", lambda value: isinstance(value, (int, Power)) and value >= 1, symbolic=True)
]
