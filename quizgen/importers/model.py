"""What a reader finds in another tool's file. All prose in it is Markdown that is not yet safe as a template."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal, DecimalException
from typing import NamedTuple, TypeAlias

from quizgen.errors import Place
from quizgen.importers.packages import Package

Yaml: TypeAlias = "str | list[Yaml] | dict[str, Yaml]"
Fields: TypeAlias = dict[str, Yaml]
MAX_ANSWERS = 700
"""Of one item: more than 26 parts with 26 options each, which no question can show."""


class NotTaken(Exception):
    """An item that cannot become a question. The message is the reason."""


def check_answer_count(count: int) -> None:
    """Readers call this before they convert any answer, so that an absurd item is refused at once."""
    if count > MAX_ANSWERS:
        raise NotTaken(f"it lists {count:,} answers, and the limit is {MAX_ANSWERS}")


@dataclass
class Item:
    """One question, which its reader fills in."""

    title: str
    place: Place
    prompt: str = ""
    solution: str = ""
    parts: list[Fields] = field(default_factory=list)
    params: Fields = field(default_factory=dict)
    where: list[str] = field(default_factory=list)
    steps: Fields = field(default_factory=dict)
    mistakes: Fields = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    markup: list[str] = field(default_factory=list)
    """What each mark in the prose stands for."""
    original_values: dict[str, str] = field(default_factory=dict)
    """One set of params that the original used, to fall back on if fresh draws fail."""
    images: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """How the question differs from the original."""
    refusal: str = ""
    """Why it is not taken."""
    is_passage: bool = False
    """Text with no question, which heads the items after it."""
    is_repeated: bool = False
    """A passage that each of its questions holds, so that the exam need not."""
    is_counted: bool = True
    """False for text that the source does not hold as an item of its own."""
    source_texts: list[str] = field(default_factory=list)
    """The words of the original, gathered apart from their conversion, to compare the question with."""
    source_points: Decimal | None = None

    @property
    def points(self) -> Decimal:
        return sum((Decimal(str(part.get("points", "1"))) for part in self.parts), Decimal(0))

    def note(self, message: str) -> None:
        if (message := message.rstrip(".")) not in self.notes:
            self.notes.append(message)

    def kept(self, markup: str) -> str:
        """Return a mark that survives the conversion of a text, and is then replaced by this markup as it is."""
        self.markup.append(markup)
        return f"\uf8f8{len(self.markup) - 1}\uf8f9"

    def shown(self, expression: str) -> str:
        """Return the mark for a computed value. No other imported text becomes a template's tag."""
        return self.kept(f"<< {expression} >>")

    def label(self, index: int) -> str:
        """Return the mark for a part's letter, which a question of one part does not show."""
        return f"\uf8fa{index}\uf8f9"

    def explain(self, prose: str, heading: str = "") -> None:
        """Add to the solution."""
        if prose:
            separator = "\n\n" if "\n" in prose else " "
            self.solution = f"{self.solution}\n\n{heading + separator if heading else ''}{prose}".strip()

    def free_name(self, name: str) -> str:
        taken = {*self.params, *self.steps, *self.mistakes}
        return next(one for n in range(1, len(taken) + 2) if (one := f"{name}_{n}" if n > 1 else name) not in taken)


@dataclass
class Group:
    """Items of which each student gets some."""

    title: str
    items: list[Item]
    pick: int
    points: str = ""


@dataclass
class Quiz:
    title: str
    entries: list[Item | Group] = field(default_factory=list)
    instructions: Item | None = None
    minutes: str = ""
    shuffle: bool = False
    is_bank: bool = False
    """Its items become question files, but the exam lists them only if there is no other quiz."""
    left_out: list[str] = field(default_factory=list)
    """What the source holds outside its items and the import drops, each with its place."""


class Source(NamedTuple):
    """A file, or files that belong together, whose items have been counted and not yet converted."""

    item_count: int
    read: Callable[[], list[Quiz]]


class Format(NamedTuple):
    title: str
    """As help texts list it."""
    find: Callable[[Package], Iterable[Source]]


@contextmanager
def filling(item: Item) -> Iterator[None]:
    """Keep a failure in reading one item as its refusal, so that the other items are still taken."""
    try:
        yield
    except NotTaken as reason:
        item.refusal = str(reason)
    except RecursionError:
        item.refusal = "its text or formula is nested too deeply"
    except DecimalException:
        item.refusal = "one of its numbers is too large to hold"
