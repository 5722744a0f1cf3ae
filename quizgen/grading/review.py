"""The review queue as a file to fill in, and its decisions as corrections."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from quizgen.errors import Place, QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.identities import AssignPaper, IdentifyRespondent, IgnoreRespondent, RestoreZeros
from quizgen.grading.corrections.marks import ReviewDecision
from quizgen.grading.corrections.offers import CorrectionInput
from quizgen.grading.readers import decimal_in
from quizgen.grading.results import Concern, Grades, PartResult, ReviewItem, amount, share_of
from quizgen.releases.labels import listed
from quizgen.tables.reading import parse_table

MAX_SHOWN = 30_000
"""A spreadsheet's cell holds 32,767 characters."""

_DECISIONS = ("score", "read_as", "belongs_to")
_MOST_KEYS = 5
_LONGEST_QUOTED = 120


def review_rows(grades: Grades) -> Iterator[tuple[object, ...]]:
    yield "item", "concern", "question", "part", "answer", "reason", "key", "student", "count", "points", *_DECISIONS
    for item in grades.review:
        keys = " | ".join(item.keys) if len(item.keys) <= _MOST_KEYS else f"{len(item.keys)} different keys"
        students, points = "; ".join(item.students)[:MAX_SHOWN], amount(item.points) if item.question else ""
        what = item.id, item.concern, item.question, item.part, item.answer[:MAX_SHOWN], item.reason, keys
        yield *what, students, len(item.students), points, "", "", ""


def decide(
    corrector: Corrector,
    item: ReviewItem,
    *,
    score: float | None = None,
    read_as: str = "",
    belongs_to: str = "",
    place: Place | None = None,
) -> Correction:
    """Decide an item: with points, with the answer as it should be read, or by saying whose a row is."""
    if item.concern == "zeros":
        if score is not None or read_as or belongs_to.lower() not in ("roster", "yes"):
            raise QuizgenError('if these are the roster\'s students, put "roster" under belongs_to.', place)
        return replace(RestoreZeros.create(corrector, CorrectionInput()), review_item=item.id)
    if item.concern == "student":
        if score is not None or read_as or not belongs_to:
            raise QuizgenError('for an unknown student, fill in only belongs_to: an id, or "nobody".', place)
        try:
            return replace(_identify(corrector, item.students[0], belongs_to), review_item=item.id)
        except QuizgenError as error:
            raise QuizgenError(error.message, place, command_hint=error.command_hint) from None
    if belongs_to or (score is None) == (not read_as):
        raise QuizgenError("for an answer, fill in either score or read_as.", place)
    ruling = f"read as {read_as}" if read_as else f"{amount(score)} of {amount(item.points)}"
    if item.pictures and not read_as:
        # Later parts may follow from a reading that was confirmed before the points were given.
        decisions = reversed(corrector.records.standing_of(ReviewDecision))
        earlier = (decision.read_as for decision in decisions if decision.review_item == item.id)
        read_as = next(earlier, "") if _is_confirmed(corrector, item) else ""
    return ReviewDecision(
        summary=f"Review of {item.question}:{item.part}, {_subject(item)}: {ruling}",
        # A ruling on missing answers must not reach a student whose file is only late.
        students=item.students if item.concern == "missing" else (),
        question=item.question,
        part=item.part,
        read_as=read_as,
        credit=None if score is None else share_of(score, item.points, place) if item.points else 0,
        review_item=item.id,
        points=item.points,
    )


def _identify(corrector: Corrector, respondent: str, belongs_to: str) -> Correction:
    """Without a roster, a respondent belongs to a version, and not to a student."""
    if belongs_to.lower() in ("nobody", "ignore"):
        return IgnoreRespondent.create(corrector, CorrectionInput(respondent))
    if corrector.release.students:
        return IdentifyRespondent.create(corrector, CorrectionInput(respondent, student=belongs_to))
    return AssignPaper.create(corrector, CorrectionInput(belongs_to, student=respondent))


def _is_confirmed(corrector: Corrector, item: ReviewItem) -> bool:
    own = (result for result in corrector.grades.students if result.student.id in item.students)
    return any(part.item == item.id and part.is_confirmed for result in own for part in result.parts)


def _subject(item: ReviewItem) -> str:
    if item.pictures:
        return f"the paper of {listed(item.students)}"
    answer = " ".join(item.answer.split())
    quoted = f'"{answer[:_LONGEST_QUOTED]}{"…" * (len(answer) > _LONGEST_QUOTED)}"' if answer else "no answer"
    return f"{quoted} by {listed(item.students)}"


def filled_rows(data: bytes, name: str) -> Iterator[tuple[str, str, str, str, Place]]:
    """Yield the item, score, read_as and belongs_to of each row of a review file that holds a decision."""
    expected = 'A review file has the columns "item" and "score", as grades/review.csv does.'
    table = parse_table(data, name, lambda headings: {"item", "score"} <= set(headings), expected)
    item, score, read_as, belongs_to = (table.column(column) for column in ("item", *_DECISIONS))
    for row in table.rows:
        if row[score] or row[read_as] or row[belongs_to]:
            yield row[item].lower(), row[score], row[read_as], row[belongs_to], table.place(row)


def parse_review(corrector: Corrector, data: bytes, name: str) -> list[Correction]:
    """Return the new decisions in a filled-in review file. One that was recorded before may be changed."""
    earlier = {
        correction.review_item: correction for correction in corrector.records.standing if correction.review_item
    }
    waiting = {item.id: item for item in corrector.grades.review}
    marks: dict[str, dict[str, PartResult]] = defaultdict(dict)
    for result in corrector.grades.students:
        for part in result.parts:
            marks[part.item][result.student.id] = part
    found: dict[str, Correction] = {}
    for id_, written, read_as, belongs_to, place in filled_rows(data, name):
        if id_ not in waiting and id_ not in earlier:
            raise QuizgenError(f'"{id_}" is not in the review queue. Remove the row if it was decided since.', place)
        item = waiting.get(id_) or _decided_item(earlier[id_], marks[id_])
        score = decimal_in(written, "the score", place)
        correction = decide(corrector, item, score=score, read_as=read_as, belongs_to=belongs_to, place=place)
        if found.setdefault(id_, correction) != correction:
            raise QuizgenError(f'"{id_}" is decided twice, in different ways.', place)
    return [new for id_, new in found.items() if id_ in waiting or _ruling(new) != _ruling(earlier[id_])]


def _ruling(correction: Correction) -> object:
    """Return what a decision says, apart from who made it and how it was worded."""
    if isinstance(correction, ReviewDecision):
        return correction.students, correction.read_as, correction.credit
    return replace(correction, summary="", who="", when="", why="", staff_note="", keeps_higher=False, kept=())


def _decided_item(correction: Correction, results: dict[str, PartResult]) -> ReviewItem:
    """Return an item that has left the queue, so that its decision can be changed."""
    item = correction.review_item
    match correction:
        case ReviewDecision(students=students, question=question, part=part, points=points):
            answer = next((result.answer for result in results.values()), "")
            concern: Concern = "missing" if students else "unreadable"
            return ReviewItem(item, concern, students or tuple(results), "", question, part, answer, points=points)
        case IdentifyRespondent(respondent=name) | IgnoreRespondent(respondent=name) | AssignPaper(student=name):
            return ReviewItem(item, "student", (name,), "")
    return ReviewItem(item, "zeros", (), "")
