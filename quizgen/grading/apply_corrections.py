"""Applying the standing corrections to one mark. Where two disagree, the later one counts."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace

from quizgen.grading.correction import KeptScore
from quizgen.grading.corrections.history import Rekey
from quizgen.grading.corrections.marks import MARKED_BY_A_PERSON, Excuse, MarkCorrection, PersonalScore, ReviewDecision
from quizgen.grading.corrections.totals import Curve, TotalCorrection
from quizgen.grading.records import Records
from quizgen.grading.results import PartResult, Shift
from quizgen.grading.rubrics import Rubrics, credit_for, still_counts
from quizgen.marking.programs import NOT_RUN
from quizgen.releases.model import Release

_SLACK = 1e-9
_EVERYONE = ""


class CorrectionsInForce:
    def __init__(self, release: Release, records: Records) -> None:
        self._release = release
        self._rubrics = Rubrics(records)
        self._ticks = {(mark.student, mark.item, mark.variant): mark for mark in records.rubric_marks}
        self._rekeys = {place: rekey for rekey in records.standing_of(Rekey) for place in rekey.places}
        self._decisions = {
            (student, decision.review_item): decision
            for decision in records.standing_of(ReviewDecision)
            for student in decision.students or (_EVERYONE,)
        }
        self.excused = {
            student for excuse in records.standing_of(Excuse) if not excuse.question for student in excuse.students
        }
        self.runs = records.runs
        self.scored: set[str] = set()
        """Students with a mark given by hand, who are present even without responses."""
        self._on_marks: dict[tuple[str, str], list[tuple[int, MarkCorrection]]] = defaultdict(list)
        self._on_totals: dict[str, list[TotalCorrection]] = defaultdict(list)
        self._floors: dict[tuple[str, str, str], list[tuple[int, KeptScore]]] = defaultdict(list)
        for order, correction in enumerate(records.standing):
            if isinstance(correction, MarkCorrection):
                for student in correction.students or (_EVERYONE,):
                    self._on_marks[student, correction.question].append((order, correction))
            if isinstance(correction, PersonalScore):
                self.scored.update(correction.students)
            if isinstance(correction, TotalCorrection) and not isinstance(correction, Curve):
                for student in correction.students or (_EVERYONE,):
                    self._on_totals[student].append(correction)
            for kept in correction.kept:
                self._floors[kept.student, kept.question, kept.part].append((order, kept))
        self._on_totals[_EVERYONE] += records.standing_of(Curve)[-1:]

    def decision(self, student: str, item: str) -> ReviewDecision | None:
        return self._decisions.get((student, item)) or self._decisions.get((_EVERYONE, item))

    def shifts(self, student: str, max_score: float) -> tuple[Shift, ...]:
        corrections = (*self._on_totals.get(student, ()), *self._on_totals[_EVERYONE])
        return tuple(shift for correction in corrections if (shift := correction.shift(max_score)).points)

    def by_rubric(self, student: str, result: PartResult) -> PartResult | None:
        """Return a written answer's result from its ticks and the rubric as it is now, if it has been marked so."""
        if (marked := self._ticks.get((student, result.item, result.variant))) is None:
            return None
        rubric = self._rubrics.of(self._release.variants[result.variant], result.issued(self._release))
        if not still_counts(marked, rubric) or result.mark.reason == NOT_RUN:
            return None
        ticked = tuple(item for item in rubric if item.id in marked.ticks)
        # A program's ticks add to what its cases earned.
        result = result.with_credit(credit_for(ticked, result.mark.credit if result.run else 0), MARKED_BY_A_PERSON)
        return replace(result, rubric=rubric, ticked=ticked, comment=marked.comment)

    def apply_to_answer(self, result: PartResult) -> PartResult:
        """Apply only the corrections that judge an answer, to one of several hand-ins."""
        for _, correction in self._on_marks.get((_EVERYONE, result.question), ()):
            if correction.judges_answers and correction.covers(result):
                result = correction.apply(result, self._release)
        return result

    def apply(self, student: str, result: PartResult, *, answer_is_done: bool = False) -> PartResult:
        """`answer_is_done` says that the result has been through `apply_to_answer`."""
        standing = [
            *self._on_marks.get((_EVERYONE, result.question), ()),
            *self._on_marks.get((student, result.question), ()),
        ]
        if not result.note and (rekey := self._rekeys.get(f"{result.question}:{result.part}")):
            result = replace(result, note=rekey.with_reason("The key of this part was corrected."))
        last_personal = -1
        for order, correction in sorted(standing, key=lambda entry: entry[0]):
            if correction.covers(result) and not (answer_is_done and correction.judges_answers):
                if correction.removes_points and (correction.keeps_higher or correction.kept):
                    result = replace(result, optional_drop=result.optional_drop or correction)
                else:
                    result = correction.apply(result, self._release)
                    last_personal = order if isinstance(correction, PersonalScore) else last_personal
        floors = self._floors.get((student, result.question, result.part), ())
        shares = [self._share(kept, result) for order, kept in floors if order >= last_personal and result.points]
        if shares and (
            max(shares) >= 1 if result.score is None else max(shares) * result.points > result.score + _SLACK
        ):
            return result.with_score(max(shares), "The score from before a correction was kept, as it is higher.")
        return result

    def _share(self, kept: KeptScore, result: PartResult) -> float:
        return min(1.0, kept.score / (kept.points or result.issued(self._release).first_points or result.points))


def with_best_drops(parts: tuple[PartResult, ...]) -> tuple[PartResult, ...]:
    """Carry out each drop that was made under "keep higher", unless the student's percentage is higher without it."""
    groups: dict[int, list[PartResult]] = defaultdict(list)
    for part in parts:
        groups[id(part.optional_drop)].append(part)
    counted, spared = groups.pop(id(None), []), set()
    # A part that waits counts at its best, so that it is reviewed whenever it might matter.
    for drop, own in sorted(groups.items(), key=lambda group: -_share_at_best(group[1])):
        if _share_at_best(own) > _share_at_best(counted) + _SLACK:
            counted += own
            spared.add(drop)
    note = "This part was dropped, but still counts for you, since that gives you the higher percentage."
    return tuple(
        part
        if part.optional_drop is None
        else replace(part, note=part.optional_drop.with_reason(note))
        if id(part.optional_drop) in spared
        else part.without_points(part.optional_drop)
        for part in parts
    )


def _share_at_best(parts: list[PartResult]) -> float:
    earned, most = sum(part.at_best for part in parts), sum(part.toward_maximum for part in parts)
    return earned / most if most else math.inf if earned else 0
