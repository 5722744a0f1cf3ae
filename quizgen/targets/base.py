"""What a platform is to the rest of quizgen. Each has a folder here, and a line in `registry.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from quizgen.grading.readers import Reader
from quizgen.grading.records import Records
from quizgen.grading.results import Grades
from quizgen.marking.widgets import Widget
from quizgen.releases.labels import as_one_line
from quizgen.releases.model import Release
from quizgen.targets.output import Output
from quizgen.variants.model import Part

STUDENTS, INSTRUCTOR = "students", "instructor"
NEVER_TYPED = "(this answer is marked after the quiz has closed)"
"""The key of a blank that only quizgen marks. A blank needs a right answer, and in Moodle is as wide as its longest."""
Writer = Callable[[Release, Output], list[str]]
"""Writes files, and returns sentences for the loss report."""
Sheet = Callable[[Release, Records, Grades], Iterable[Iterable[object]]]


@dataclass(frozen=True)
class Target:
    name: str
    """As `--to` spells it."""
    title: str
    writers: tuple[Writer, ...]
    """One that several targets list runs once."""
    freeze_layout: Callable[[Release], dict[str, str]] | None = None
    """Returns what it decides from the class as a whole, such as where answer boxes go. The release keeps that, so a
    student who is added later cannot change what the others were given."""
    readers: tuple[Reader, ...] = ()
    """For the files of results that the platform exports."""
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    """The files of grades that it imports, by name."""


@dataclass(frozen=True)
class Abilities:
    """What a platform can mark by itself."""

    can_mark: Callable[[Widget], bool]
    select_scoring: str
    """How it scores a selection, whatever the part says."""
    credits_mistakes: bool = False

    def marks(self, part: Part) -> bool:
        return self.can_mark(part.widget)

    def asked(self, part: Part) -> Part:
        """Return a part as the platform asks it. One that it cannot mark becomes a choice, or else free text."""
        if part.is_handed_in_as_file:
            return replace(part, instruction=f"{part.instruction} Hand this in as a file, and not in this box.".strip())
        return part if self.marks(part) else part.as_choice or as_one_line(part)
