"""From the text in a tool's results back to polls and options, after a spreadsheet has had its way with it."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cache
from itertools import islice

from quizgen.marking.widgets import LETTERS, Pick
from quizgen.polls.plain_text import Poll
from quizgen.polls.targets.poll_everywhere import title as title_with_instruction
from quizgen.tables.reading import heading

_SIMILAR = 0.85
_LONGEST_COMPARED = 2000


def _tidy(text: str) -> str:
    return " ".join(text.replace("−", "-").replace("’", "'").split())


def _loose(text: str) -> str:
    return "".join(_tidy(unicodedata.normalize("NFKC", text)).casefold().split())


def _value(text: str) -> str:
    """Spell a number one way, since a sheet turns 0.50 into 0.5 or 0,5."""
    text = _tidy(text)
    is_number = re.fullmatch(r"-?[0-9]{1,20}(?:\.[0-9]{1,20}|,[0-9]{1,2}|,[0-9]{4,20})?|-?0,[0-9]{3}", text)
    return str(Decimal(text.replace(",", ".")).normalize()) if is_number else _loose(text)


class Titles:
    """Finds a poll by its title, its question, its id or its label."""

    def __init__(self, polls: Sequence[Poll]) -> None:
        self._polls = {poll.label: poll for poll in polls}
        self._labels: dict[str, set[str]] = defaultdict(set)
        self._headings: set[str] = set()
        for poll in polls:
            slot = poll.variant.slot
            for name in (poll.title, title_with_instruction(poll), poll.question, slot, f"{slot}:{poll.part.id}"):
                self._labels[_loose(name)].add(poll.label)
                self._headings.add(heading(name))
            self._labels[f"poll{poll.label}"].add(poll.label)

    def has_heading(self, name: str) -> bool:
        label, _, words = name.partition(" ")
        return name in self._headings or (label in self._polls and words.count(" ") > 2)

    def find(self, written: str) -> Poll | None:
        if len(labels := self._labels.get(_loose(written), ())) == 1:
            return self._polls[next(iter(labels))]
        # The instructor may have mended a word in the form. The label and every number must still agree.
        poll = self._polls.get(written.partition(".")[0])
        if poll is None or len(written) > _LONGEST_COMPARED or re.search(r"\[(Score|Feedback)\]$", written):
            return None
        for title in map(_loose, (poll.title, title_with_instruction(poll))):
            same_numbers = re.findall("[0-9]+", title) == re.findall("[0-9]+", _loose(written))
            if same_numbers and SequenceMatcher(None, title, _loose(written), autojunk=False).ratio() >= _SIMILAR:
                return poll
        return None

    def none_found(self) -> str:
        first = " ".join(next(iter(self._polls.values())).title.split())
        return f'no title here is one of the polls, such as "{first[:70]}". Are these the results of another lecture?'


def response_for(poll: Poll, cell: str) -> str | None:
    """Return a cell as a response: letters in place of options' texts. None if it is not one of the options."""
    if not isinstance(widget := poll.part.widget, Pick):
        return cell
    options = _options(poll.options, poll.bare_options)
    if not widget.many:
        return widget.response([letter]) if (letter := options(cell)) else None
    if len(cell) > 2 * sum(len(text) + 5 for text in poll.options):
        return None
    readings = {";".join(sorted(letters)) for letters in islice(_selections(cell, options, ""), 20)}
    return readings.pop() if len(readings) == 1 else None


@cache
def _options(shown: tuple[str, ...], bare: tuple[str, ...]) -> Callable[[str], str | None]:
    """Return a search for an option's letter. A looser spelling counts only where it leaves no doubt."""
    indexes = []
    for spelt in (_tidy, _value):
        index = defaultdict(set)
        for letter, text, plain in zip(LETTERS, shown, bare, strict=False):
            for name in (text, plain, f"{letter}. {plain}"):
                index[spelt(name)].add(letter)
        indexes.append((spelt, index))

    def find(text: str) -> str | None:
        found = (index.get(spelt(text), ()) for spelt, index in indexes)
        return next((next(iter(letters)) for letters in found if len(letters) == 1), None)

    return find


def _selections(cell: str, options: Callable[[str], str | None], taken: str) -> Iterator[str]:
    """Yield each way to cut a cell into options. An option may itself hold the separator."""
    for end in [*(sign.start() for sign in re.finditer("[,;]", cell)), len(cell)]:
        if (letter := options(cell[:end])) and letter not in taken:
            yield from [taken + letter] if end == len(cell) else _selections(cell[end + 1 :], options, taken + letter)
