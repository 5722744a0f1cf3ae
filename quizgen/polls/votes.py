"""Reading votes from the files that Google Forms and Poll Everywhere give, and from the plain file."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from quizgen.errors import Place, QuizgenError
from quizgen.grading.names import ReleaseNames
from quizgen.polls.plain_text import Poll, polls_of
from quizgen.polls.result_lookup import Titles, response_for
from quizgen.polls.timestamps import Clock, read_moments
from quizgen.releases.labels import chosen_letters, listed
from quizgen.releases.model import Release
from quizgen.releases.rosters import People, check_id
from quizgen.tables.reading import Table, TableRow, heading, parse_rows, parse_table

_PLAIN = {"student", "question", "answer"}
_BLOCK = {"response", "via", "screen name"}
_TIMES = ("time", "timestamp", "submitted at", "created at")
_ABOUT_PEOPLE = re.compile(
    r"response|(participant )?(first |last )?name|(e mail|email)( address)?|username|custom report id|screen name"
    r"|public id|(total )?score|started at.*|timestamp|time|student( id)?|id|.* (score|feedback)"
)
_EXPECTED = 'Give the results as Google Forms or Poll Everywhere saves them, or as "student,question,answer,time".'
_MOST_SUMMARY_ROWS = 5000
_UNMATCHED = "(no option) "
"""Put before a text that is none of the options, so that it cannot pass for a letter."""


@dataclass(frozen=True, slots=True)
class Vote:
    poll: str
    """The poll's label."""
    ids: dict[str, str]
    """What the file says of the voter, under the kinds that a roster has. It is empty for an anonymous vote."""
    name: str
    answer: str
    """Written as a response."""
    place: Place
    written_time: str = ""
    time: datetime | None = None


@dataclass
class _Found:
    votes: list[Vote] = field(default_factory=list)
    zone: str = ""
    ignored: list[str] = field(default_factory=list)


def read_votes(data: bytes, name: str, release: Release, clock: Clock) -> tuple[list[Vote], list[str]]:
    """Return the answers in a file of results, without the blank ones, and notes on how it was read."""
    polls = polls_of(release)
    titles = Titles(polls)

    def fit(headings: Sequence[str]) -> int:
        if _PLAIN.issubset(headings) or _BLOCK.issubset(headings):
            return 1000
        return sum(map(titles.has_heading, headings)) + 2 * any(_is_time(title) for title in headings)

    # Each block has a header of its own, and the summary above them is not valid CSV.
    rows = parse_rows(data, name, fit, strict=False)
    if any(_BLOCK.issubset(map(heading, row.cells)) for row in rows[:_MOST_SUMMARY_ROWS] if len(row.cells) > 2):
        found = _blocks(rows, name, titles)
    else:
        table = parse_table(data, name, fit, _EXPECTED)
        found = _plain(table, release, polls) if _PLAIN.issubset(table.headings) else _wide(table, titles)
    _check_options(found.votes, polls)
    if clock.closes and (timeless := next((vote for vote in found.votes if not vote.written_time), None)):
        raise QuizgenError("this answer has no time, which is needed to tell whether it is late.", timeless.place)
    written = {vote.written_time: vote.place for vote in reversed(found.votes) if vote.written_time}
    moments, notes = read_moments(dict(sorted(written.items(), key=lambda pair: pair[1])), found.zone, clock)
    if found.ignored:
        notes.append(
            f"{name}: these match no poll and are ignored: {listed(_brief(title) for title in found.ignored)}."
        )
    return [replace(vote, time=moments.get(vote.written_time)) for vote in found.votes], notes


def _brief(title: str) -> str:
    return f'"{" ".join(title.split())[:60]}"'


def _is_time(name: str) -> bool:
    return name in _TIMES or name.startswith("started at")


def _time_column(table: Table) -> tuple[int | None, str]:
    """Return where the times are, and the zone that their header names, as in "Started At (CDT)"."""
    column = next((at for at, name in enumerate(table.headings) if _is_time(name)), None)
    # Google translates the heading, but the time always comes first.
    if column is None and table.rows and re.search(r"[0-9]{4}.*[0-9][:.][0-9]{2}", table.rows[0][0][:80]):
        column = 0
    zone = re.search(r"\(([^()]{1,20})\)", table.header[column])
    return column, zone[1] if zone else ""


def _plain(table: Table, release: Release, polls: list[Poll]) -> _Found:
    names = ReleaseNames(release)
    student, question, part, answer = map(table.column, ("student", "question", "part", "answer"))
    (time, zone), votes = _time_column(table), []
    labels = {(poll.variant.slot, poll.part.id): poll.label for poll in polls}
    labels |= {(poll.variant.slot, ""): poll.label for poll in polls}
    for row in table.rows:
        place = table.place(row)
        slot = names.questions.find(row[question], place)
        label = labels[slot, names.part(slot, row[part], place)]
        check_id(row[student], place)
        if row[answer]:
            votes.append(Vote(label, {"id": row[student]} if row[student] else {}, "", row[answer], place, row[time]))
    return _Found(votes, zone)


def _wide(table: Table, titles: Titles) -> _Found:
    (time, zone), people = _time_column(table), People(table)
    columns: dict[str, tuple[int, Poll]] = {}
    others = []
    for at, cell in enumerate(table.header.cells):
        if at != time and (poll := titles.find(cell)):
            if (first := columns.setdefault(poll.label, (at, poll))[0]) != at:
                message = f"columns {first + 1} and {at + 1} both belong to {poll.name}. Remove one."
                raise QuizgenError(message, table.place(table.header))
        elif cell and at not in (time, *people.columns.values()) and not _ABOUT_PEOPLE.fullmatch(table.headings[at]):
            others.append(at)
    if not columns:
        raise QuizgenError(titles.none_found(), table.place(table.header))
    # Google translates the heading of the addresses too.
    emails = next((at for at in others if table.rows and all(_is_email(row[at]) for row in table.rows)), None)
    custom, screen, student = map(table.column, ("custom report id", "screen name", "student"))
    first_name, last_name = table.column("participant first name"), table.column("participant last name")
    votes = []
    for row in table.rows:
        ids = people.ids(row) | {kind: row[at] for kind, at in (("sis", custom), ("email", emails)) if row[at]}
        name = people.name(row) or f"{row[first_name]} {row[last_name]}".strip() or row[screen]
        ids = ids or ({"id": row[student]} if row[student] else {})
        votes += [
            Vote(label, ids, name, _response(poll, row[at]), table.place(row), row[time])
            for label, (at, poll) in columns.items()
            if row[at]
        ]
    return _Found(votes, zone, [table.header[at] for at in others if at != emails])


def _is_email(text: str) -> bool:
    return bool(re.fullmatch(r"[^@\s]{1,100}@[^@\s]{1,100}", text))


def _response(poll: Poll, cell: str) -> str:
    return response_for(poll, cell) or _UNMATCHED + cell


def _sections(rows: list[TableRow]) -> Iterator[tuple[list[TableRow], TableRow, list[TableRow]]]:
    """Yield each block as the rows that may hold its question, its header and its votes."""
    starts = [at for at, row in enumerate(rows) if len(row.cells) > 2 and _BLOCK.issubset(map(heading, row.cells[:6]))]
    above = rows[: starts[0]]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        body = rows[start + 1 : end]
        last = max((at for at, row in enumerate(body) if any(row.cells[2:])), default=-1)
        yield above, rows[start], [row for row in body[: last + 1] if any(row.cells[2:])]
        above = body[last + 1 :]


def _blocks(rows: list[TableRow], name: str, titles: Titles) -> _Found:
    found, matched = _Found(), False
    for above, header, body in _sections(rows):
        written = [html.unescape(",".join(filter(None, row.cells))) for row in above]
        if (poll := next(filter(None, map(titles.find, reversed(written))), None)) is None:
            found.ignored += [next((text for text in reversed(written) if text != "Individual Results"), "")]
            continue
        table, matched = Table(name, header, tuple(body)), True
        answer, screen, registered = map(table.column, ("response", "screen name", "registered participant"))
        time, found.zone = _time_column(table)
        votes: dict[object, Vote] = {}
        for row in (row for row in body if row[answer]):
            who = row[registered] or row[screen]
            # A screen name is whatever the voter typed, and two people may have the same name.
            ids = {"email": who} if _is_email(row[registered]) else {}
            vote = Vote(poll.label, ids, who, _response(poll, row[answer]), table.place(row), row[time])
            # Each ticked option of a selection has a row of its own.
            key = who if who and poll.part.picks_many else row.line
            if key in votes:
                vote = replace(vote, answer=f"{votes[key].answer};{vote.answer}")
            votes[key] = vote
        found.votes += votes.values()
    if not matched:
        raise QuizgenError(titles.none_found(), Place(name, rows[0].line))
    return found


def _check_options(votes: list[Vote], polls: list[Poll]) -> None:
    """Refuse results that belong to another draw of the same questions."""
    for poll in (poll for poll in polls if poll.options):
        cast = [vote for vote in votes if vote.poll == poll.label]
        strays = [vote for vote in cast if not chosen_letters(poll.part, vote.answer)]
        if len(strays) > max(2, len(cast) / 2):
            example = _brief(strays[0].answer.removeprefix(_UNMATCHED))
            message = f"most answers to {poll.name}, such as {example}, are none of its options."
            raise QuizgenError(f"{message} Were they given to another export?", strays[0].place)
