"""A Moodle quiz's Responses report, downloaded with the question text, which names each variant."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizgen.errors import QuizgenError
from quizgen.grading.readers import Reader
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.grading.results import counted
from quizgen.marking.widgets import LETTERS, Grid, Pick, PickEach, Word, box_count
from quizgen.releases.labels import option_texts
from quizgen.releases.model import Release
from quizgen.releases.rosters import People
from quizgen.tables.reading import Table, TableRow, heading
from quizgen.targets.moodle.fields import ABILITIES, is_cloze
from quizgen.targets.responses import LESS_THAN, cell_answer, chosen, flag_if_cut
from quizgen.variants.model import Part, Variant

_MARKER = re.compile(r"\(ref\s+([A-Z][A-Z0-9]*)\)")
_NEXT_OPTION = re.compile(r"\s*;\s*(?=[A-Z]\.(?:\s|$))")
_MATCH = re.compile(r"(?s)(?:^|; )([0-9]{1,2})\.\s.*?\s->\s([A-Z])\.\s")
_FIRST_FIELD = re.compile(r"(\D{0,20})1 ?:")
_UNFINISHED = ("in progress", "overdue", "never submitted")


def _fits(headings: Sequence[str], _: Release) -> bool:
    return any(re.fullmatch("response [0-9]+", name) for name in headings)


def _columns(table: Table) -> list[tuple[int, int]]:
    """Return each question's column of text, and its column of responses."""
    found = []
    for at, name in enumerate(table.headings):
        if number := re.fullmatch("response ([0-9]+)", name):
            if (question := table.column(f"question {number[1]}")) is None:
                message = (
                    'the report does not show which variant each student had. Download it with "question text" ticked.'
                )
                raise QuizgenError(message, table.place(table.header))
            found.append((question, at))
    return found


def _boxes(part: Part) -> int:
    return box_count(part.widget) if ABILITIES.marks(part) else 1


def _cloze_cells(cell: str, count: int) -> list[str] | None:
    """Split `part 1: …; part 2: …`, in any language. None if what was typed looks like one of those labels."""
    if not cell:
        return [""] * count
    if not (first := _FIRST_FIELD.match(cell)):
        return None
    _, *pieces = re.split(rf"(?:^|;\s*){re.escape(first[1])}([0-9]+) ?:", cell)
    return [piece.strip() for piece in pieces[1::2]] if pieces[::2] == [str(n + 1) for n in range(count)] else None


def _response(part: Part, cells: Sequence[str]) -> str | None:
    widget, cell = part.widget, cells[0]
    if not ABILITIES.marks(part) or not any(cells):
        return cell
    if isinstance(widget, Grid):
        return widget.response(cells)
    if isinstance(widget, PickEach):
        return widget.response([one.removesuffix(".") for one in cells])
    if not isinstance(widget, Pick):
        return cell
    is_listed_inside = widget.many and any(_NEXT_OPTION.search(text) for text in option_texts(part))
    ticks = _NEXT_OPTION.split(cell) if widget.many else [cell]
    return None if is_listed_inside or (widget.many and _lost_a_sign(part, ticks)) else chosen(part, ticks)


def _lost_a_sign(part: Part, ticks: Sequence[str]) -> bool:
    """Say whether the report took an option's `<` for a tag, which runs on over the later ticks."""
    texts = dict(zip(LETTERS, option_texts(part), strict=False))
    return any(re.search(r"<\S", texts.get(tick[:1], "")) and not re.search(f"[<{LESS_THAN}]", tick) for tick in ticks)


def _native_cells(part: Part, cell: str) -> list[str] | None:
    """Return what a question of one part holds, as a cloze question would list it."""
    if not isinstance(widget := part.widget, PickEach) or not cell:
        return [cell]
    if widget.is_order:
        letters = [piece[:1] for piece in _NEXT_OPTION.split(cell)]
        return letters if sorted(letters) == sorted(widget.right) else None
    matched = dict(_MATCH.findall(cell))
    return [matched.get(label, "") for label in widget.labels[0]] if len(matched) == cell.count(" -> ") > 0 else None


def _answers(variant: Variant, cell: str, who: str) -> Iterator[Answer]:
    asked = [ABILITIES.asked(part) for part in variant.parts]
    # An unanswered question is "-". A written answer's cell is empty only if it began with "<" and was dropped whole.
    is_dropped = not cell and len(asked) == 1 and (isinstance(asked[0].widget, Word) or not asked[0].has_written_key)
    cell = "" if cell == "-" else cell
    cells = _cloze_cells(cell, sum(map(_boxes, asked))) if is_cloze(variant) else _native_cells(asked[0], cell)
    for part, shown in zip(variant.parts, asked, strict=True):
        own, cells = (cells[: _boxes(shown)], cells[_boxes(shown) :]) if cells else (None, None)
        if is_dropped:
            yield cell_answer(variant, part, shown, f"[{who}]", None)
        else:
            answer = cell_answer(variant, part, shown, " ".join(own or [cell]), _response(shown, own) if own else None)
            yield flag_if_cut(answer, shown, "Moodle", who)


def _numbered(attempts: list[tuple[Submission, str]]) -> list[Submission]:
    """Number a student's attempts by when they began. If those times cannot be read, a person is asked."""
    from dateutil import parser

    try:
        ordered = sorted(attempts, key=lambda attempt: parser.parse(attempt[1])) if len(attempts) > 1 else attempts
    except (ValueError, OverflowError, TypeError):
        return [submission for submission, _ in attempts]
    return [replace(submission, attempt=number) for number, (submission, _) in enumerate(ordered, 1)]


def _variant(release: Release, table: Table, row: TableRow, column: int) -> Variant | None:
    if not (marker := _MARKER.search(row[column])):
        return None
    if marker[1] not in release.variants:
        raise QuizgenError(
            f'this release has no question "{marker[0]}". Is the report from another quiz?', table.place(row)
        )
    return release.variants[marker[1]]


def _read(table: Table, release: Release) -> Responses:
    people, columns = People(table), _columns(table)
    state, started = table.column("state", "status"), table.column("started on", "started")
    attempts: dict[str, list[tuple[Submission, str]]] = defaultdict(list)
    absent, unfinished, foreign = [], 0, set()
    for row in table.rows:
        submission = Submission(people.ids(row), name=people.name(row), line=row.line)
        drawn = {at: _variant(release, table, row, question) for question, at in columns}
        if heading(row[state]) in _UNFINISHED:
            unfinished += 1
        elif any(drawn.values()):
            foreign |= {at for at, variant in drawn.items() if variant is None}
            who = submission.respondent if submission.ids else str(row.line)
            answers = tuple(
                answer for at, variant in drawn.items() if variant for answer in _answers(variant, row[at], who)
            )
            attempts[who].append((replace(submission, answers=answers), row[started]))
        elif submission.ids:
            absent.append(replace(submission, presence="absent"))
    if not attempts:
        message = 'no finished attempt has a "(ref …)" marker, so this is not a report of a quiz that quizgen built.'
        raise QuizgenError(message, table.place(table.header))
    notes = [
        *[f"{table.name}: left out {counted(unfinished, 'attempt')} that had not been handed in."] * bool(unfinished),
        *[f"{table.name}: left out {counted(len(foreign), 'question')} that quizgen did not write."] * bool(foreign),
    ]
    submissions = (*(one for own in attempts.values() for one in _numbered(own)), *absent)
    return Responses(table.name, "moodle", submissions, tuple(notes))


RESPONSES = Reader("moodle", _fits, _read, is_whole_attempt=True)
