"""A file of scores that people gave: a row for each student and part, with a comment if there is one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from quizgen.errors import Place, QuizgenError
from quizgen.grading.names import ReleaseNames
from quizgen.grading.readers import SUBMITTED, Reader, decimal_in
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.grading.response_sheets import WHO, RespondentColumns
from quizgen.grading.results import share_of
from quizgen.releases.model import Release
from quizgen.releases.rosters import StudentIndex
from quizgen.tables.reading import Table


def _fits(headings: Sequence[str], _: Release) -> bool:
    # A review file has these columns too, but one of its rows may stand for several students.
    return {"question", "score"} <= set(headings) and bool(WHO & set(headings)) and "item" not in headings


class _Worth:
    """What a part is worth. Only where a pool's questions differ in that does it take the student's paper to say."""

    def __init__(self, release: Release) -> None:
        self._release, self._index = release, StudentIndex(release.takers)
        self._points: dict[tuple[str, str], set[float]] = defaultdict(set)
        for variant in release.variants.values():
            for part in variant.parts:
                self._points[variant.slot, part.id].add(part.points)
                self._points[variant.slot, ""].add(part.points)

    def of(self, submission: Submission, slot: str, part: str, place: Place) -> float:
        points = self._points[slot, part]
        if len(points) > 1:
            papers = [submission.paper] if submission.paper else [s.paper for s in self._index.matches(submission.ids)]
            own = (variant for paper in papers for variant in self._release.variants_on(paper) if variant.slot == slot)
            points = {each.points for variant in own for each in variant.parts if part in ("", each.id)}
        if len(points) != 1:
            raise QuizgenError(f'cannot tell what {slot}:{part} is worth to this student. Give their "paper".', place)
        return next(iter(points))


def _read(table: Table, release: Release) -> Responses:
    names, worth = ReleaseNames(release), _Worth(release)
    respondents = RespondentColumns(table, names)
    question, part, score = (table.column(name) for name in ("question", "part", "score"))
    comment, submitted = table.column("comment", "comments"), table.column(*SUBMITTED)
    found: dict[tuple[str, ...], tuple[Submission, dict[tuple[str, str], Answer]]] = {}
    index = StudentIndex(release.takers)
    seen: dict[tuple[object, ...], tuple[Answer, int]] = {}
    for row in table.rows:
        place = table.place(row)
        if (points := decimal_in(row[score], "the score", place)) is None:
            if row[comment]:
                raise QuizgenError("this row has a comment and no score. Give the score too.", place)
            continue
        submission, answers = found.setdefault(respondents.cells(row), (respondents.submission(row), {}))
        slot = names.questions.find(row[question], place)
        own = names.part(slot, row[part], place)
        credit = share_of(points, worth.of(submission, slot, own, place), place)
        answer = Answer(slot, "" if slot in names.one_part else own, credit=credit, comment=row[comment])
        # One student may stand under their id in one row, and under their login in another.
        matches = index.matches(submission.ids)
        student = matches[0].id if len(matches) == 1 else submission.respondent
        earlier, line = seen.setdefault(
            (student.casefold(), submission.attempt, row[submitted], slot, answer.part), (answer, row.line)
        )
        if earlier != answer:
            raise QuizgenError(
                f"an earlier row scores {slot} for {student} differently, on line {line}. Keep one.", place
            )
        answers[slot, answer.part] = answer
    if not found:
        raise QuizgenError("no row has a score.", table.place(table.header))
    submissions = (replace(one, answers=tuple(given.values())) for one, given in found.values())
    return Responses(table.name, SCORES.source, tuple(submissions))


SCORES = Reader("score sheet", _fits, _read)
