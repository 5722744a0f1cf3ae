"""A chart of each poll, with every bar labelled by its mistake, and a page that holds them all."""

from __future__ import annotations

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from quizgen.grading.results import counted
from quizgen.polls.lectures import Lecture
from quizgen.polls.plain_text import Poll, polls_of
from quizgen.polls.scoring import JudgedVote
from quizgen.polls.tallies import Bar, tally
from quizgen.prose.html import to_html
from quizgen.prose.text import to_line
from quizgen.prose.tree import printable
from quizgen.targets.output import file_names
from quizgen.templating import render

MAX_OPEN_ANSWERS = 1000
"""The most that the page lists for one poll. All are in votes.csv."""
_LINE, _BAR, _GAP = 20, 22, 16


@dataclass(frozen=True)
class _Row:
    bar: Bar
    top: int
    label: list[str]
    why: list[str]


def _why(bar: Bar) -> str:
    if bar.right or bar.toxic:
        return "Right" if bar.right else "Toxic"
    said = " ".join(to_line(bar.feedback).split())
    return f"{', '.join(bar.mistakes)}: {said}".removesuffix(": ") if bar.mistakes else said


def chart(poll: Poll, answers: Sequence[str]) -> str:
    """Return an SVG picture of how many gave each answer."""
    rows, top = [], 52
    for bar in tally(poll.part, answers):
        label = textwrap.wrap(f"{bar.letter}. {to_line(bar.label)}" if bar.letter else to_line(bar.label), 42)
        rows.append(_Row(bar, top, label, textwrap.wrap(_why(bar), 66)))
        top += max(_LINE * len(label), _BAR + (_LINE - 3) * len(rows[-1].why)) + _GAP
    title = printable(f"Poll {poll.label}: {textwrap.shorten(to_line(poll.variant.title), 60, placeholder='…')}")
    most = max(row.bar.count for row in rows)
    return render("polls/chart.svg", title=title, rows=rows, height=top, total=len(answers), most=most, counted=counted)


def chart_files(lectures: Sequence[tuple[Lecture, list[JudgedVote]]], notes: Sequence[str]) -> dict[str, str]:
    """Chart the votes cast in class, since later voters may have seen the answer. Failing any, chart them all."""
    names = file_names(lecture.name for lecture, _ in lectures)
    files, sections = {}, []
    for lecture, outcomes in lectures:
        by_poll, shown = defaultdict(list), []
        for outcome in (outcome for outcome in outcomes if outcome.counted):
            by_poll[outcome.vote.poll].append(outcome)
        for poll in (poll for poll in polls_of(lecture.release) if poll.label in by_poll):
            votes, is_open = by_poll[poll.label], not poll.part.has_written_key
            in_class = [vote for vote in votes if vote.timing == "in class"]
            answers = [vote.vote.answer for vote in (votes if is_open else in_class or votes)]
            svg = files[f"charts/{names[lecture.name]}-{poll.label}.svg"] = chart(poll, answers)
            typed = Counter(printable(answer[:2000]) for answer in answers if is_open).most_common()
            shown.append((poll, Markup(svg), typed, Counter(vote.timing for vote in votes)))
        sections.append((lecture, shown))
    page = render("polls/report.html", sections=sections, notes=notes, prose=to_html, most=MAX_OPEN_ANSWERS)
    return {"report.html": page, **files}
