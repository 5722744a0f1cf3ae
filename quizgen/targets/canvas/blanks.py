"""What Canvas accepts in a typed blank. It compares text, so its mark is provisional until quizgen has graded."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from quizgen.marking.tolerances import margin
from quizgen.marking.widgets import Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Widget, Word
from quizgen.targets.base import NEVER_TYPED
from quizgen.targets.ranges import decimal_text, value_of
from quizgen.variants.model import Part

_SPELLINGS = 3
_MOST_PLACES = 12


def accepted_texts(part: Part) -> list[list[str]]:
    """Return, for each of a part's blanks, the usual ways to type its key."""
    match widget := part.widget:
        case Numeric() as box:
            found = [list(_spellings(box))]
        case Grid(cells=cells):
            found = [list(_spellings(box)) for row in cells for box in row]
        case PickEach(right=right):
            found = [[letter] for letter in right]
        case Pick(right=right, many=True):
            found = [[between.join(right) for between in (", ", ",", "", " ", ";")]]
        case Pick(right=right) as pick:
            found = [[pick.response([letter]) for letter in right]]
        case Word(accepted=accepted):
            found = [list(accepted)]
        case Essay() | Editor() | Upload():
            found = [[]]
        case Line():
            found = [[part.response, part.response.replace(" ", ""), *part.rule.accepted[:20]]]
        case _:
            assert_never(widget)
    return [list(dict.fromkeys(filter(None, texts))) or [NEVER_TYPED] for texts in found]


def typing_hint(widget: Widget) -> str:
    """Say what to type in the blank that stands in for a widget."""
    match widget:
        case Pick() if widget.words:
            return "Type true or false."
        case Pick():
            return "Type the letters of all that apply." if widget.many else "Type its letter."
        case PickEach():
            return "Type one letter in each box."
        case Essay():
            return 'The box takes a long answer. Write "less than" in words.'
        case Numeric() | Line() | Word() | Grid() | Editor() | Upload():
            return ""
        case _:
            assert_never(widget)


def _spellings(box: Numeric) -> Iterator[str]:
    """Yield the shortest decimals that are right, and then the exact key."""
    if not box.key.lstrip("-").isdigit() and (key := value_of(box.key)) is not None:
        reach, count = margin(key, box.tolerance), 0
        # In whole numbers, since a build does this for every blank.
        top, bottom = abs(key.numerator), key.denominator
        for places in range(_MOST_PLACES):
            scale = 10**places
            rest = top * scale % bottom
            if min(rest, bottom - rest) * reach.denominator <= reach.numerator * bottom * scale:
                yield (text := decimal_text(key, places) if places else str(round(key)))
                yield f"{text}{'0' * (places - len(text.partition('.')[2]))}" if "." in text else text
                if (count := count + 1) == _SPELLINGS:
                    break
    yield from (key for key in (box.key, *box.from_rounded) if len(key) < 40)
