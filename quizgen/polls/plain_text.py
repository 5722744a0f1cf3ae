"""Each part of a release as one poll, worded in plain text. Exports and the readers of results must agree on this."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from quizgen.marking.widgets import LETTERS
from quizgen.polls.freezing import PAPER
from quizgen.prose.figures import Figure
from quizgen.prose.text import to_line, to_text
from quizgen.releases.labels import as_one_line, numbered_parts, option_texts
from quizgen.releases.model import Release
from quizgen.variants.model import Part, Variant

FIGURE = re.compile(r"!\[(?:\\.|[^\]\\])*\]\(figure:(\w+)\)")
# A spreadsheet would run these or make dates of them, and Poll Everywhere reads stars as the mark of the key.
_RISKY = re.compile(r"[=+@*']|-(?![0-9.]+$)|[0-9]+ ?[-/:] ?[0-9]+(?:[-/][0-9]+)?$|[0-9.]+%$")


@dataclass(frozen=True)
class Poll:
    label: str
    """`3`, or `3b` in a question with several parts."""
    variant: Variant
    part: Part

    @property
    def name(self) -> str:
        """How a message names it."""
        return f"poll {self.label} ({self.variant.slot})"

    @property
    def prose(self) -> str:
        return f"{self.variant.prompt}\n\n{self.part.ask}".strip() or self.variant.title

    @property
    def figures(self) -> dict[str, Figure]:
        """Those of the question, and none of its solution."""
        return {name: self.variant.figures[name] for name in FIGURE.findall(self.prose) if name in self.variant.figures}

    @cached_property
    def question(self) -> str:
        return re.sub(r"\n\s*\n", "\n", to_text(self.prose))

    @property
    def title(self) -> str:
        """The heading of its column in a tool's results. The label tells a twin from the first vote."""
        return f"{self.label}. {self.question}"

    @cached_property
    def bare_options(self) -> tuple[str, ...]:
        return tuple(map(to_line, option_texts(self.part)))

    @cached_property
    def options(self) -> tuple[str, ...]:
        """The options as a tool shows them. They carry letters only where they would not come back unchanged."""
        bare = self.bare_options
        clash = len({text.casefold() for text in bare}) < len(bare)
        joined = self.part.picks_many and any("," in text or ";" in text for text in bare)
        if clash or joined or any(_RISKY.match(text) for text in bare):
            return tuple(f"{letter}. {text}" for letter, text in zip(LETTERS, bare, strict=False))
        return bare

    def lost_in_text(self) -> str:
        """Say why the options cannot be shown as plain text, or nothing if they can."""
        if any(FIGURE.search(text) for text in option_texts(self.part)):
            return "its options are pictures"
        if len(set(self.bare_options)) < len(self.bare_options):
            return "two of its options look the same in plain text"
        return ""


def polls_of(release: Release) -> list[Poll]:
    return [Poll(entry.label, entry.variant, as_one_line(entry.part)) for entry in numbered_parts(release, PAPER)]
