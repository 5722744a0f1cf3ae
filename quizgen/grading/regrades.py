"""A decision on one student's objection, and the others to whom it can be extended."""

from __future__ import annotations

from contextlib import suppress

from quizgen.grading.corrections.marks import Regrade
from quizgen.grading.results import Grades, PartResult, amount, share_of
from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import chosen_letters, listed
from quizgen.releases.model import Release


def _meaning(release: Release, result: PartResult) -> object:
    """Return what is equal for two who gave one answer to the same numbers, however their options were lettered."""
    part, variant = result.asked(release), release.variants[result.variant]
    asked, answer = (variant.question, variant.params, part.ask), " ".join(result.answer.split())
    if not result.mark.needs_review:
        with suppress(Unreadable):
            answer = part.rule.read(result.answer)
    if not part.options:
        return asked, answer
    if chosen := chosen_letters(part, result.answer[:200]):
        options = dict(zip(LETTERS, (option.text for option in part.options), strict=False))
        return asked, {text for at, text in options.items() if at in chosen}, set(options.values())
    return variant.id, answer


def with_same_answer(release: Release, grades: Grades, student: str, own: PartResult) -> dict[str, PartResult]:
    """Return the other students' results to which a regrade of this answer can be extended.

    A blank, or a picture alone, is like no other answer. Points that staff set for one student stay as they are.
    """
    if not own.answer.strip():
        return {}
    meaning, params = _meaning(release, own), release.variants[own.variant].params
    return {
        result.student.id: part
        for result in grades.students
        for part in result.parts
        if (part.question, part.part) == (own.question, own.part)
        and result.student.id != student
        and part.points
        and not part.is_set_by_hand
        and part.answer.strip()
        and release.variants[part.variant].params == params
        and _meaning(release, part) == meaning
    }


def regrade(student: str, own: PartResult, points: float, others: dict[str, PartResult]) -> list[Regrade]:
    """Return the correction that gives these points to the student, and to each of the others who has fewer.

    It is one correction, so that one undo takes it all back. There is none if no score would change.
    """
    credit = share_of(points, own.points)
    students = [student] if own.score is None or abs(own.score - points) > 1e-6 else []
    students += [
        other
        for other, result in others.items()
        if result.score is None or result.score < credit * result.points - 1e-9
    ]
    if not students:
        return []
    summary = f"Give {listed(students)} {amount(points)} for {own.question}:{own.part}"
    return [
        Regrade(
            summary=summary,
            students=tuple(students),
            question=own.question,
            part=own.part,
            credit=credit,
            requested_by=student,
        )
    ]
