"""Room on paper, as an author writes it."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import AfterValidator

LINE = 18
"""A handwritten line, in points."""
MAX_SPACE = 30 * LINE
_POINTS = {"": LINE, "line": LINE, "lines": LINE, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}


def in_points(written: float | str) -> int:
    found = re.fullmatch(r"([0-9]{1,4}(?:[.,][0-9]+)?|\.[0-9]+) *([a-z]*)", str(written).strip().lower())
    if not found or found[2] not in _POINTS:
        raise ValueError("write a number of lines, or a length in cm, mm, in or pt, such as 4cm")
    if (points := round(float(found[1].replace(",", ".")) * _POINTS[found[2]])) > MAX_SPACE:
        raise ValueError(f"it may be at most {MAX_SPACE // LINE} lines, or 19cm, so that it fits on a page")
    return points


def _checked(written: float | str) -> float | str:
    in_points(written)
    return written


Length = Annotated[float | str, AfterValidator(_checked)]
