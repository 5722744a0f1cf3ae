"""Corrections to grades.: signing them, grading again, and finding whose score they change."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from quizgen.authoring.exams import Exam
from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction, KeptScore
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.history import ChangePoints, Rekey, Undo
from quizgen.grading.corrections.marks import ReviewDecision
from quizgen.grading.corrections.totals import TotalCorrection
from quizgen.grading.results import Grades, PartResult, StudentResult, amount
from quizgen.grading.rubrics import check_items_stay
from quizgen.grading.scoring import Grader
from quizgen.releases import corrections
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.releases.storage import to_json
from quizgen.workflows.grade import Gradebook, graded, grader_for

Make = Callable[[Corrector], Sequence[Correction]]


@dataclass(frozen=True, slots=True)
class Ruling:
    """Who corrects the grades, why, and how."""

    who: str
    why: str
    now: float
    keep_higher: bool = False
    dry_run: bool = False

    def sign(self, correction: Correction) -> Correction:
        when = datetime.fromtimestamp(self.now, UTC).isoformat(timespec="seconds")
        return replace(correction, who=self.who, why=self.why, when=when, keeps_higher=self.keep_higher)


@dataclass(frozen=True, slots=True)
class Change:
    before: StudentResult | None
    after: StudentResult | None
    """One is None where a respondent joins or leaves a release that has no roster."""


def find_changes(before: Grades, after: Grades) -> tuple[Change, ...]:
    """Return the students whose points, maximum or status differ."""

    def total(result: StudentResult | None) -> object:
        return result and (result.status, result.earned, result.max_score if result.parts else None)

    old, new = ({result.student.id: result for result in grades.students} for grades in (before, after))
    return tuple(Change(old.get(id_), new.get(id_)) for id_ in old | new if total(old.get(id_)) != total(new.get(id_)))


@dataclass(frozen=True)
class Corrected:
    before: Gradebook
    after: Gradebook
    made: tuple[Correction, ...]

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return find_changes(self.before.grades, self.after.grades)


def corrector_for(book: Gradebook) -> Corrector:
    return Corrector(book.release, book.records, book.grades, book.grader.grades)


def correct_grades(book: Gradebook, make: Make, ruling: Ruling) -> Corrected:
    return _record(book, book.grader, make(corrector_for(book)), ruling)


def rekey_grades(book: Gradebook, exam: Exam, ruling: Ruling) -> Corrected:
    """Compute the keys again from an exam's files as they are now. If no variant changes, nothing is recorded."""
    old, new = book.release, corrections.rekeyed(book.release, exam)
    pairs = [(old.variants[name], variant) for name, variant in new.variants.items() if variant != old.variants[name]]
    if not pairs:
        return _record(book, grader_for(new), [], ruling)
    places = {
        f"{fresh.slot}:{part}" for issued, fresh in pairs for part in corrections.parts_with_new_keys(issued, fresh)
    }
    keys = hashlib.blake2b(to_json(old), digest_size=8).hexdigest()
    # A run that was killed after its record and before its keys left a rekey of these very keys.
    earlier = book.records.corrections
    if earlier and isinstance(last := earlier[-1], Rekey) and last.old_release == keys:
        book = graded(book.grader, replace(book.records, corrections=earlier[:-1]))
    summary = f"Rekey {listed(fresh.slot for _, fresh in pairs)}"
    return _record(
        book, grader_for(new), [Rekey(summary=summary, old_release=keys, places=tuple(sorted(places)))], ruling
    )


def grade_rebuilt(book: Gradebook, release: Release, ruling: Ruling) -> Corrected:
    """Grade a release that was amended or extended. A change of points is recorded."""
    before = {slot.id: amount(slot.points) for slot in book.release.slots}
    changed = {
        variant.slot
        for name, variant in book.release.variants.items()
        if [part.points for part in variant.parts] != [part.points for part in release.variants[name].parts]
    }
    said = [
        f"{slot.id} from {before[slot.id]} to {amount(slot.points)}" for slot in release.slots if slot.id in changed
    ]
    said += [
        f"{slot} to {'a' if slot in release.bonus_slots else 'no'} bonus"
        for slot in sorted(release.bonus_slots ^ book.release.bonus_slots)
    ]
    made = [ChangePoints(summary=f"Change the points of {', '.join(said)}")] if said else []
    return _record(book, grader_for(release), made, ruling)


def _record(book: Gradebook, grader: Grader, made: Sequence[Correction], ruling: Ruling) -> Corrected:
    def with_corrections(added: Sequence[Correction]) -> Gradebook:
        records = book.records.with_corrections(added)
        release = grader.release.withdrawing(records.withdrawn)
        return graded(grader if release is grader.release else grader_for(release), records)

    check_items_stay(book.release, grader.release, book.records.rubric_marks)
    signed = [ruling.sign(correction) for correction in made]
    after = with_corrections(signed)
    waiting = {item.id: item for item in after.grades.review}
    for correction in signed:
        if (
            isinstance(correction, ReviewDecision)
            and correction.read_as
            and (item := waiting.get(correction.review_item))
        ):
            # A picture's reading is worth keeping even so, and one of many must not undo the rest. It waits for points.
            if item.pictures:
                continue
            raise QuizgenError(f'"{correction.read_as}" cannot be marked either. {item.reason}')
    if ruling.keep_higher and signed:
        _refuse_lower_shifts(book.grades, after.grades, signed)
        signed[-1] = replace(signed[-1], kept=_fallen_scores(book.grades, after.grades))
        after = with_corrections(signed)
    return Corrected(book, after, tuple(signed))


def _refuse_lower_shifts(before: Grades, after: Grades, made: Sequence[Correction]) -> None:
    """Only a part's score can be kept, so an adjustment or a curve cannot both fall and "let no score fall"."""
    if any(isinstance(correction, (TotalCorrection, Undo)) for correction in made):
        old = {result.student.id: result for result in before.students if result.parts}
        for result in after.students:
            was = old.get(result.student.id)
            if was and result.parts == was.parts and result.earned < was.earned:
                raise QuizgenError(f'this lowers the total of {result.student.id}, so it cannot "let no score fall".')


def _fallen_scores(before: Grades, after: Grades) -> tuple[KeptScore, ...]:
    """Return the scores that fell. A part that no longer counts is left to `with_best_drops`."""
    now = {(result.student.id, part.question, part.part): part for result in after.students for part in result.parts}

    def fell(student: str, part: PartResult) -> bool:
        new = now.get((student, part.question, part.part))
        return new is None or (new.points > 0 and (new.score or 0) < (part.score or 0))

    return tuple(
        KeptScore(result.student.id, part.question, part.part, part.score, part.points)
        for result in before.students
        for part in result.parts
        if part.score and fell(result.student.id, part)
    )
