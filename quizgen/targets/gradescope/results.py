"""Gradescope's exports of one assignment: online responses, bubble sheets, and scores given by hand."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from quizgen.errors import QuizgenError
from quizgen.grading.names import ReleaseNames
from quizgen.grading.readers import Reader, decimal_in
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.releases.model import Release
from quizgen.releases.rosters import People
from quizgen.tables.reading import Table, TableRow, heading
from quizgen.targets.gradescope.column_mapping import place_bubbles, place_online, place_scores

_NUMBER = r"([0-9]{1,4}(?:\.[0-9]{1,4})*)"
_RESPONSE = re.compile(rf"Question {_NUMBER} Response", re.IGNORECASE)
_BUBBLE = re.compile(r"Question ([0-9]{1,4}) Student Response\(s\)", re.IGNORECASE)
_SCORE = re.compile(rf"{_NUMBER}:.*\(([0-9]+(?:[.,][0-9]+)?) pts?\)", re.IGNORECASE | re.DOTALL)


def _has(pattern: str) -> Callable[[Sequence[str], Release], bool]:
    return lambda headings, _: any(re.fullmatch(pattern, name) for name in headings)


def _columns(table: Table, pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
    found = {at: match for at, cell in enumerate(table.header.cells) if (match := pattern.fullmatch(cell))}
    if len({match[1] for match in found.values()}) < max(1, len(found)):
        message = "the questions' columns are not headed as Gradescope heads them. Download the file again, unchanged."
        raise QuizgenError(message, table.place(table.header))
    return found


def _responses(table: Table, release: Release, source: str, answers: Callable[[TableRow], list[Answer]]) -> Responses:
    people, status, version = People(table), table.column("status"), table.column("paper", "version")
    papers = ReleaseNames(release).papers
    # Every bubble sheet has a version, which says nothing where each student has a paper of their own.
    has_versions = source != "bubbles" or any(paper.kind == "version" for paper in release.papers.values())
    submissions = []
    for row in table.rows:
        ids, name = people.ids(row), people.name(row)
        if heading(row[status]) == "missing":
            submissions.append(Submission(ids, name=name, presence="absent", line=row.line))
            continue
        if len(row.cells) < sum(map(bool, table.header.cells)):
            raise QuizgenError('this row stops early, though its status is not "Missing".', table.place(row))
        paper = papers.find(row[version], table.place(row)) if has_versions and row[version] else ""
        submissions.append(Submission(ids, tuple(answers(row)), name, paper, line=row.line))
    return Responses(table.name, source, tuple(submissions))


def _share(table: Table, row: TableRow, column: int | None, weight: str) -> float | None:
    score = decimal_in(row[column], f'"{table.header[column]}"', table.place(row))
    points = decimal_in(weight, "the weight", table.place(row))
    return score / points if score is not None and points else None


def _read_online(table: Table, release: Release) -> Responses:
    columns = {
        at: (match[1], [table.column(f"question {match[1]} {name}") for name in ("score", "weight", "graded")])
        for at, match in _columns(table, _RESPONSE).items()
    }

    def answers(row: TableRow) -> list[Answer]:
        return [
            Answer(
                text=row[at],
                number=number,
                credit=_share(table, row, score, row[weight]) if heading(row[graded]) == "true" else None,
            )
            for at, (number, (score, weight, graded)) in columns.items()
        ]

    return _responses(table, release, "online", answers)


def _read_bubbles(table: Table, release: Release) -> Responses:
    columns = _columns(table, _BUBBLE)

    def answers(row: TableRow) -> list[Answer]:
        return [Answer(text=row[at], number=match[1]) for at, match in columns.items()]

    return _responses(table, release, "bubbles", answers)


def _read_scores(table: Table, release: Release) -> Responses:
    columns = _columns(table, _SCORE)

    def answers(row: TableRow) -> list[Answer]:
        shares = {match[1]: _share(table, row, at, match[2]) for at, match in columns.items()}
        return [Answer(number=number, credit=share) for number, share in shares.items() if share is not None]

    return _responses(table, release, "scores", answers)


ONLINE = Reader("online", _has(r"question [0-9 ]+ response"), _read_online, place_online, is_whole_attempt=True)
BUBBLES = Reader("bubbles", _has(r"question [0-9]+ student response s"), _read_bubbles, place_bubbles)
SCORES = Reader("scores", _has(r"[0-9]+ .*[0-9] pts?"), _read_scores, place_scores)
