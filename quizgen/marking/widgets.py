"""The few ways in which a part is answered. Targets and pages know these, and never a part's kind.

A widget holds what a platform needs to mark by itself, so it is not for a student's eyes.

Code that depends on the widget matches on all of `Widget` and ends in `assert_never`, so mypy lists each place that a
new one needs.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NoReturn

from quizgen.marking.marks import WrongAnswer
from quizgen.marking.tolerances import Tolerance

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
EntryScoring = Literal["per_entry", "all_or_nothing"]
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}
# A separator that is typed inside a box is stored as its full-width twin.
_HIDDEN, _SHOWN = str.maketrans(";&", "；＆"), str.maketrans("；＆", ";&")


@dataclass(frozen=True, slots=True)
class Numeric:
    """A box for one number."""

    key: str
    tolerance: Tolerance | None = None
    wrong: tuple[WrongAnswer, ...] = ()
    from_rounded: tuple[str, ...] = ()
    """Further keys, to which right working leads from rounded earlier answers."""


@dataclass(frozen=True, slots=True)
class Line:
    """A box for one line of text."""

    is_wide: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    """A box for a word or a phrase, which is compared with a list."""

    accepted: tuple[str, ...]


def net_share(hits: int, misses: int, right: int) -> float:
    """Each right tick earns an equal share and each wrong one costs as much, down to nothing, as on Canvas."""
    return max(0, hits - misses) / right


@dataclass(frozen=True, slots=True)
class Pick:
    """The part's options, of which one is picked, or any number."""

    right: tuple[str, ...]
    """Letters. After a rekey there may be none, or several where only one is picked."""
    many: bool = False
    scoring: str = ""
    """With `many`, "per_option" or "all_or_nothing"."""
    words: tuple[str, ...] = ()
    """Fixed options, such as true and false, in place of the part's own. A response is the word, not its letter."""

    def response(self, letters: Sequence[str]) -> str:
        """Return picked options as a response."""
        return ";".join(self.words[LETTERS.index(at)] if self.words else at for at in letters)


@dataclass(frozen=True, slots=True)
class Essay:
    """Room for several lines, which a person marks."""


@dataclass(frozen=True, slots=True)
class PickEach:
    """One of the part's options for each of its rows, or for each place in an order."""

    right: tuple[str, ...]
    is_order: bool = False
    scoring: EntryScoring = "per_entry"

    @property
    def labels(self) -> list[list[str]]:
        """What each box is called, row by row."""
        numbers = range(1, len(self.right) + 1)
        return [[f"{n}{_ORDINALS.get(n if n < 20 else n % 10, 'th') * self.is_order}" for n in numbers]]

    @property
    def hint(self) -> str:
        """How to write the answer on one line."""
        what = "the letters in order" if self.is_order else f"a letter for each of 1 to {len(self.right)}"
        return f"Write {what}, with ; between them."

    def response(self, entries: Sequence[str]) -> str:
        return ";".join(entries) if any(entries) else ""

    def shown(self, entries: Sequence[str]) -> str:
        """Return a key or an answer for people to read: `1–C, 2–A`, or `C, A` for an order."""
        return ", ".join(f"{n}–" * (not self.is_order) + (entry or "blank") for n, entry in enumerate(entries, 1))

    def entries(self, response: str) -> list[str]:
        """Undo `response`."""
        return (response.split(";") + [""] * len(self.right))[: len(self.right)]


@dataclass(frozen=True, slots=True)
class Drawing:
    """A figure on which a page may let the student place a grid's numbers."""

    shape: Literal["line", "points"]
    """The numbers are w1, w2 and b of the line w·x + b = 0, or the two coordinates of each point."""
    figure: str
    plane: tuple[float, ...]
    """The coordinates at the picture's left, right, bottom and top edges."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows of boxes, with a number in each."""

    cells: tuple[tuple[Numeric, ...], ...]
    scoring: EntryScoring = "per_entry"
    is_unique: bool = True
    """False if other grids are right too, so that no cell can be marked on its own."""
    drawing: Drawing | None = None

    @property
    def labels(self) -> list[list[str]]:
        if len(self.cells) == 1:
            return [[f"entry {n}" for n, _ in enumerate(self.cells[0], 1)]]
        return [[f"row {r}, column {c}" for c, _ in enumerate(row, 1)] for r, row in enumerate(self.cells, 1)]

    @property
    def hint(self) -> str:
        rows, columns = len(self.cells), len(self.cells[0])
        if 1 in (rows, columns):
            return f"Write its {rows * columns} entries in order, as in `[a, b]`."
        return f"Write its {rows} rows of {columns} entries, as in `[a, b; c, d]`."

    def response(self, entries: Sequence[str]) -> str:
        """Join the boxes, row by row. If one holds a comma, as `0,5` does, `&` stands between them."""
        safe, width = [entry.translate(_HIDDEN) for entry in entries], len(self.cells[0])
        between = " & " if any("," in entry for entry in safe) else ", "
        rows = (between.join(safe[start : start + width]) for start in range(0, len(safe), width))
        return f"[{'; '.join(rows)}{' &' * (width == 1 and '&' in between)}]" if any(entries) else ""

    def entries(self, response: str) -> list[str]:
        """Undo `response`."""
        between, count = "&" if "&" in response else ",", len(self.cells) * len(self.cells[0])
        found = [entry.strip().translate(_SHOWN) for row in response[1:-1].split(";") for entry in row.split(between)]
        return (found + [""] * count)[:count]


@dataclass(frozen=True, slots=True)
class Editor:
    """An editor for a program."""

    function: str
    starter: str


@dataclass(frozen=True, slots=True)
class Upload:
    """A place to hand in pictures or a PDF, which a person marks."""


Widget = Numeric | Line | Word | Pick | PickEach | Grid | Essay | Editor | Upload


def assert_never(widget: NoReturn) -> NoReturn:
    """As in `typing`, which has it only from Python 3.11. The autograder runs on 3.10."""
    raise AssertionError(f"{widget!r} is not handled")


def has_written_key(widget: Widget) -> bool:
    """Say whether the key is an answer that can be written down, and that other answers are compared with."""
    match widget:
        case Numeric() | Line() | Word() | Pick() | PickEach() | Grid():
            return True
        case Essay() | Editor() | Upload():
            return False
        case _:
            assert_never(widget)


def box_count(widget: Widget) -> int:
    """Return how many boxes a form needs for it."""
    match widget:
        case PickEach() | Grid():
            return sum(map(len, widget.labels))
        case Numeric() | Line() | Word() | Pick() | Essay() | Editor() | Upload():
            return 1
        case _:
            assert_never(widget)


def is_handed_in_as_file(widget: Widget) -> bool:
    match widget:
        case Editor() | Upload():
            return True
        case Numeric() | Line() | Word() | Pick() | PickEach() | Grid() | Essay():
            return False
        case _:
            assert_never(widget)


def picks_many(widget: Widget) -> bool:
    return isinstance(widget, Pick) and widget.many
