"""Corrections to grades. The command line and the workbench both offer each one in `ACTIONS`."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from quizgen.authoring.exams import Exam
from quizgen.errors import QuizgenError
from quizgen.grading.corrections import Change, Corrector, changes
from quizgen.grading.records import Correction, Kept
from quizgen.grading.results import Grades, PartResult, amount
from quizgen.grading.scoring import Grader
from quizgen.grading.settling import SHIFTS, adjustment, curve
from quizgen.releases import corrections
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.releases.storage import to_json
from quizgen.workflows.grade import Gradebook, graded, grader_for


@dataclass(frozen=True, slots=True)
class Given:
    """What was typed for a correction. Its action says which fields it uses."""

    text: str = ""
    number: float = 0
    """The action's own value is one of these two."""
    student: str = ""
    question: str = ""
    part: str = ""
    variant: str = ""
    credit: float = 1
    prefer: str = ""


class Action(NamedTuple):
    title: str
    make: Callable[[Corrector, Given], Correction]
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    """The fields of `Given` that it must have, and those that it may."""
    value: str = ""
    """What its own value is, if it has one."""
    value_type: type[str | int | float] = str


ACTIONS = {
    "score": Action(
        "Set one student's points",
        lambda make, given: make.score(given.student, given.question, given.part, given.number),
        ("student", "question"),
        ("part",),
        "points",
        float,
    ),
    "accept": Action(
        "Accept a further answer",
        lambda make, given: make.accept(
            given.question, given.part, given.text, variant=given.variant, student=given.student, credit=given.credit
        ),
        ("question",),
        ("part", "variant", "student", "credit"),
        "answer",
    ),
    "mistake": Action(
        "Change the credit for a mistake",
        lambda make, given: make.mistake(given.question, given.part, given.text, given.credit),
        ("question", "credit"),
        ("part",),
        "name",
    ),
    "drop": Action(
        "Drop a question",
        lambda make, given: make.drop(given.question, given.part, given.variant),
        ("question",),
        ("part", "variant"),
    ),
    "full_credit": Action(
        "Give everyone full credit",
        lambda make, given: make.full_credit(given.question, given.part, given.variant),
        ("question",),
        ("part", "variant"),
    ),
    "excuse": Action(
        "Excuse a student",
        lambda make, given: make.excuse(given.student, given.question, given.part),
        ("student",),
        ("question", "part"),
    ),
    "adjust": Action(
        "Add points to one student's total, or take some off",
        lambda make, given: adjustment(make.result(given.student), given.text),
        ("student",),
        value="points",
    ),
    "curve": Action(
        "Curve every total, by a shift (3 or 5%) or to a mean (mean=75%)",
        lambda make, given: curve(make.grades, given.text),
        value="curve",
    ),
    "paper": Action(
        "Say which version or spare paper a student took",
        lambda make, given: make.paper(given.student, given.text),
        ("student",),
        value="label",
    ),
    "respondent": Action(
        "Give the rows under an unknown id to a student",
        lambda make, given: make.identify(given.text, given.student, prefer=given.prefer),
        ("student",),
        ("prefer",),
        "id",
    ),
    "ignore": Action(
        "Leave out the rows under an unknown id", lambda make, given: make.identify(given.text, ""), value="id"
    ),
    "restore_zeros": Action("Match ids that lost their leading zeros", lambda make, _: make.restore_zeros()),
    "withdraw": Action("Withdraw a student", lambda make, given: make.withdraw(given.student), ("student",)),
    "forget": Action("Withdraw an imported file", lambda make, given: make.forget(given.text), value="file"),
    "undo": Action(
        "Undo a correction or a review decision",
        lambda make, given: make.undo(int(given.number)),
        value="number",
        value_type=int,
    ),
}
Make = Callable[[Corrector], Sequence[Correction]]


@dataclass(frozen=True, slots=True)
class Ruling:
    """Who corrects the grades, why, and how."""

    who: str
    why: str
    now: float
    keep_higher: bool = False
    dry_run: bool = False

    def signed(self, correction: Correction) -> Correction:
        when = datetime.fromtimestamp(self.now, UTC).isoformat(timespec="seconds")
        return replace(correction, who=self.who, why=self.why, told=self.why, when=when, keeps_higher=self.keep_higher)


@dataclass(frozen=True)
class Corrected:
    before: Gradebook
    after: Gradebook
    made: tuple[Correction, ...]

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return changes(self.before.grades, self.after.grades)


def corrected(book: Gradebook, make: Make, ruling: Ruling) -> Corrected:
    return _applied(book, book.grader, make(Corrector(book.grader, book.records, book.grades)), ruling)


def rekeyed(book: Gradebook, exam: Exam, ruling: Ruling) -> Corrected:
    """Compute the keys again from an exam's files as they are now. If no variant changes, nothing is recorded."""
    old, new = book.release, corrections.rekeyed(book.release, exam)
    pairs = [(old.variants[name], variant) for name, variant in new.variants.items() if variant != old.variants[name]]
    if not pairs:
        return _applied(book, grader_for(new), [], ruling)
    places = {
        f"{fresh.slot}:{part}" for issued, fresh in pairs for part in corrections.parts_with_new_keys(issued, fresh)
    }
    keys = hashlib.blake2b(to_json(old), digest_size=8).hexdigest()
    # A run that was killed after its record and before its keys left a rekey of these very keys.
    earlier = book.records.corrections
    if earlier and (earlier[-1].kind, earlier[-1].value) == ("rekey", keys):
        book = graded(book.grader, replace(book.records, corrections=earlier[:-1]))
    summary = f"Rekey {listed(fresh.slot for _, fresh in pairs)}"
    return _applied(
        book, grader_for(new), [Correction("rekey", summary, value=keys, places=tuple(sorted(places)))], ruling
    )


def rebuilt(book: Gradebook, release: Release, ruling: Ruling) -> Corrected:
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
    made = [Correction("points", f"Change the points of {', '.join(said)}")] if said else []
    return _applied(book, grader_for(release), made, ruling)


def _applied(book: Gradebook, grader: Grader, made: Sequence[Correction], ruling: Ruling) -> Corrected:
    def with_corrections(added: Sequence[Correction]) -> Gradebook:
        records = book.records.with_corrections(added)
        release = grader.release.withdrawing(records.withdrawn)
        return graded(grader if release is grader.release else grader_for(release), records)

    signed = [ruling.signed(correction) for correction in made]
    after = with_corrections(signed)
    waiting = {item.id: item for item in after.grades.review}
    for correction in signed:
        if correction.kind == "decide" and correction.value and (item := waiting.get(correction.item)):
            # A picture's reading is worth keeping even so, and one of many must not undo the rest. It waits for points.
            if item.pictures:
                continue
            raise QuizgenError(f'"{correction.value}" cannot be marked either. {item.reason}')
    if ruling.keep_higher and signed:
        _refuse_lower_shifts(book.grades, after.grades, signed)
        signed[-1] = replace(signed[-1], kept=_fallen(book.grades, after.grades))
        after = with_corrections(signed)
    return Corrected(book, after, tuple(signed))


def _refuse_lower_shifts(before: Grades, after: Grades, made: Sequence[Correction]) -> None:
    """Only a part's score can be kept, so an adjustment or a curve cannot both fall and "let no score fall"."""
    if any(one.kind in (*SHIFTS, "undo") for one in made):
        old = {one.student.id: one for one in before.students if one.parts}
        for one in after.students:
            was = old.get(one.student.id)
            if was and one.parts == was.parts and one.earned < was.earned:
                raise QuizgenError(f'this lowers the total of {one.student.id}, so it cannot "let no score fall".')


def _fallen(before: Grades, after: Grades) -> tuple[Kept, ...]:
    """Return the scores that fell. A part that no longer counts is left to `with_best_drops`."""
    now = {(one.student.id, part.question, part.part): part for one in after.students for part in one.parts}

    def fell(student: str, part: PartResult) -> bool:
        new = now.get((student, part.question, part.part))
        return new is None or (new.points > 0 and (new.score or 0) < (part.score or 0))

    return tuple(
        Kept(one.student.id, part.question, part.part, part.score, part.points)
        for one in before.students
        for part in one.parts
        if part.score and fell(one.student.id, part)
    )
