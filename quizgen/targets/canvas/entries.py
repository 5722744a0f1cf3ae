"""The entry of a numerical item, which Canvas stores as it is written in the student's own locale."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from quizgen.marking.widgets import Numeric
from quizgen.targets.canvas.numeric import STEP
from quizgen.targets.ranges import accepted


def _pattern(mark: str, groupers: str) -> re.Pattern[str]:
    # In India the groups before the last have two digits.
    whole = rf"[0-9]{{1,40}}|[1-9][0-9]{{0,2}}(?:[{groupers}][0-9]{{2,3}}){{0,12}}[{groupers}][0-9]{{3}}"
    return re.compile(rf"(-?)({whole})(?:[{mark}]([0-9]{{1,40}}))?([eE][-+]?[0-9]{{1,2}})?")


_BY_DECIMAL_MARK = {".": _pattern(".٫", ", '’٬"), ",": _pattern(",", ". '’")}


def _readings(cell: str) -> dict[str, Decimal]:
    """Return a cell's value with each decimal mark that fits it."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    return {
        mark: Decimal(f"{found[1]}{re.sub('[^0-9]', '', found[2])}.{found[3] or ''}{found[4] or ''}")
        for mark, pattern in _BY_DECIMAL_MARK.items()
        if (found := pattern.fullmatch(text))
    }


def decimal_mark(cells: Iterable[str]) -> str:
    """Return the decimal mark that one student's entries show, or nothing if they show neither or both."""
    marks = {next(iter(readings)) for readings in map(_readings, cells) if len(readings) == 1}
    return marks.pop() if len(marks) == 1 else ""


def number_response(box: Numeric, cell: str, power: int, mark: str, *, has_points: bool) -> str | None:
    """Return the answer that an entry stands for, or None if a person must say. `mark` is the student's, if known."""
    readings = _readings(cell)
    if not readings:
        return None if power else cell
    scale = Fraction(10) ** power
    low, high = (end * scale for end in accepted(box))

    def distance(entry: Decimal) -> Fraction:
        return max(low - Fraction(entry), Fraction(entry) - high, Fraction(0))

    # Only an entry such as 1.234 can be read in two ways. Canvas knew which, so its points tell.
    if mark not in readings:
        mark = min(readings, key=lambda one: has_points and distance(readings[one]) > STEP / 2)
    entry = readings[mark]
    # Canvas may have rounded a right answer to this wrong one, and has given it full marks.
    if low < high and 0 < distance(entry) <= STEP / 2:
        return None
    if power:
        return f"{Decimal(f'{entry:f}e{-power}'):f}"
    is_plain = mark == "." and re.fullmatch(r"[-+0-9.eE]+" if has_points else r"[-+0-9.,eE]+", cell)
    return cell if is_plain else f"{entry:f}"
