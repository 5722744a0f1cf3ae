"""The values that a program is given and returns, as JSON: numbers, truth values, text, and lists of them."""

from __future__ import annotations

import json
import math
from fractions import Fraction

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.values import Value, is_number
from quizgen.marking.stored_rules import Json

_MOST_SHOWN = 400
_DEEPEST = 20


def to_plain(value: Value, *, as_floats: bool = False) -> Json:
    if isinstance(value, tuple):
        return [to_plain(entry, as_floats=as_floats) for entry in value]
    if isinstance(value, (bool, str)) or (type(value) is int and not as_floats):
        return value
    if not is_number(value) or not math.isfinite(rough := numbers.rough(value)):
        raise MathError("a program takes and returns only finite numbers, true, false, text, and lists of them")
    return rough


def from_plain(value: Json) -> Value:
    if isinstance(value, list):
        return tuple(map(from_plain, value))
    if isinstance(value, (int, str)):
        return value
    if not isinstance(value, float) or not math.isfinite(value):
        raise MathError("it is not a number")
    return numbers.number(Fraction(repr(value)))


def parse_output(output: str) -> Json:
    """Return what a function returned. Anything that cannot be an answer is None, as if it had returned nothing."""
    try:
        value = json.loads(output)
    except (ValueError, RecursionError):
        return None
    level = [value]
    for _ in range(_DEEPEST):
        if any(isinstance(entry, dict) for entry in level):
            return None
        level = [inner for entry in level if isinstance(entry, list) for inner in entry]
    return None if level else value


def is_close(given: Json, key: Json, rel_tol: float, abs_tol: float) -> bool:
    if isinstance(key, list):
        is_alike = isinstance(given, list) and len(given) == len(key)
        return is_alike and all(is_close(*pair, rel_tol, abs_tol) for pair in zip(given, key, strict=True))
    if isinstance(key, str) or not isinstance(given, (int, float)):
        return bool(given == key)
    try:
        # A count of a million that is one off would be within the relative tolerance.
        return bool(
            abs(given - key) <= abs_tol + (min(rel_tol * abs(key), 0.25) if type(key) is int else rel_tol * abs(key))
        )
    except OverflowError:
        return False


def shape_of(value: Json) -> str:
    """Describe a value as numpy would, such as `(3, 2)`. The entries of a ragged list are described one by one."""
    if not isinstance(value, list):
        return "()"
    inner = list(map(shape_of, value))
    if len(set(inner)) > 1 or "[" in "".join(inner):
        return f"[{', '.join(inner[:6])}]"
    rest = "".join(inner[:1]).strip("(,)")
    return f"({len(value)}, {rest})" if rest else f"({len(value)},)"


def show_value(value: Json, *, digits: int = 6, most: int = _MOST_SHOWN) -> str:
    """Write a value as Python does, with floats rounded."""

    def write(entry: Json) -> str:
        if isinstance(entry, list):
            return f"[{', '.join(map(write, entry))}]"
        return repr(float(f"{entry:.{digits}g}") + 0.0) if isinstance(entry, float) else repr(entry)

    text = write(value)
    return text if len(text) <= most else f"{text[:most]}…"
