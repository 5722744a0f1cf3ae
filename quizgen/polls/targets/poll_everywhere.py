"""The CSV file that Poll Everywhere imports."""

from __future__ import annotations

from quizgen.marking.widgets import LETTERS
from quizgen.polls.plain_text import Poll, polls_of
from quizgen.polls.targets import Export, loose_pictures
from quizgen.prose.text import to_line
from quizgen.releases.labels import listed, right_letters
from quizgen.releases.model import Release
from quizgen.tables.writing import csv_text


def title(poll: Poll) -> str:
    """The import has no field for help, so the title also says how to answer."""
    return f"{poll.title}\n{to_line(poll.part.instruction)}".strip()


def _row(poll: Poll, width: int) -> list[str]:
    right = right_letters(poll.part)
    options = ["***" * (letter in right) + text for letter, text in zip(LETTERS, poll.options, strict=False)]
    return ["Poll", "Multiple choice" if options else "Open-ended", title(poll), *options] + [""] * (
        width - len(options)
    )


def write(release: Release) -> Export:
    everything = polls_of(release)
    unfit = [f"{poll.name}: {reason}" for poll in everything if (reason := poll.lost_in_text())]
    if not (polls := [poll for poll in everything if not poll.lost_in_text()]):
        return Export({}, unfit=unfit)
    width = max(len(poll.options) for poll in polls)
    table = csv_text([["Activity", "Type", "Title"] + ["Option"] * width, *(_row(poll, width) for poll in polls)])
    figures = loose_pictures("Poll Everywhere", polls, release)
    notes = list(figures.notes)
    if several := [poll.name for poll in polls if poll.part.picks_many]:
        notes.append(f"Poll Everywhere takes one answer a person until you allow more. Do so for {listed(several)}.")
    return Export({"instructor/poll-everywhere.csv": table, **figures.files}, notes, unfit)
