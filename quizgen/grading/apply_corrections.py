"""Applying the standing corrections to one mark. Where two disagree, the later one counts."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace

from quizgen.grading.records import Correction, Kept, Records
from quizgen.grading.results import PartResult
from quizgen.grading.rubrics import Rubrics, credit_for
from quizgen.grading.settling import Shifts
from quizgen.marking.marks import Unreadable
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import is_single_choice
from quizgen.releases.model import Release
from quizgen.variants.model import Part

_ON_MARKS = ("score", "accept", "mistake", "drop", "full", "excuse")
_SLACK = 1e-9


def with_reason(note: str, correction: Correction | None) -> str:
    """Return what a student is told of a changed mark."""
    return f"{note} Reason: {correction.told}" if correction and correction.told else note


def _rescored(result: PartResult, credit: float, note: str) -> PartResult:
    return replace(result, score=credit * result.points, note=note, is_overruled=bool(result.rubric))


def with_credit(result: PartResult, credit: float, note: str) -> PartResult:
    """Return a result with the share of its points that a person gave it."""
    mark = replace(result.mark, verdict="correct" if credit >= 1 else "incorrect", credit=credit, reason="")
    if credit >= 1:
        mark = replace(mark, mistakes=(), feedback="")
    elif result.mark.followed:
        mark = replace(mark, followed=False, feedback="")
    return _rescored(replace(result, mark=mark), credit, note)


class CorrectionsInForce:
    def __init__(self, release: Release, records: Records) -> None:
        self._release = release
        self._decisions: dict[tuple[str, str], Correction] = {}
        self._on_marks: dict[tuple[str, str], list[tuple[int, Correction]]] = defaultdict(list)
        self._floors: dict[tuple[str, str, str], list[tuple[int, Kept]]] = defaultdict(list)
        self._rekeys: dict[str, Correction] = {}
        self.shifts = Shifts(records.standing)
        self._rubrics = Rubrics(records)
        self._ticks = {(one.student, one.item, one.variant): one for one in records.rubric_marks}
        self.excused: set[str] = set()
        self.scored: set[str] = set()
        """Students with a mark given by hand, who are present even without responses."""
        for order, correction in enumerate(records.standing):
            for student in correction.students or ("",):
                if correction.kind == "decide":
                    self._decisions[student, correction.item] = correction
                elif correction.kind == "excuse" and not correction.question:
                    self.excused.add(student)
                elif correction.kind in _ON_MARKS:
                    self._on_marks[student, correction.question].append((order, correction))
            if correction.kind == "score":
                self.scored.update(correction.students)
            for kept in correction.kept:
                self._floors[kept.student, kept.question, kept.part].append((order, kept))
            self._rekeys |= dict.fromkeys(correction.places, correction)

    def decision(self, student: str, item: str) -> Correction | None:
        return self._decisions.get((student, item)) or self._decisions.get(("", item))

    def by_rubric(self, student: str, result: PartResult) -> PartResult | None:
        """Return a written answer's result from its ticks and the rubric as it is now, if it has been marked so."""
        if (marked := self._ticks.get((student, result.item, result.variant))) is None:
            return None
        rubric = self._rubrics.of(self._release.variants[result.variant], result.issued(self._release))
        ticked = tuple(item for item in rubric if item.id in marked.ticks)
        result = with_credit(result, credit_for(ticked), "Marked by a person.")
        return replace(result, rubric=rubric, ticked=ticked, comment=marked.comment)

    def applied(self, student: str, result: PartResult) -> PartResult:
        standing = [*self._on_marks.get(("", result.question), ()), *self._on_marks.get((student, result.question), ())]
        if not result.note and (rekey := self._rekeys.get(f"{result.question}:{result.part}")):
            result = replace(result, note=with_reason("The key of this part was corrected.", rekey))
        last_ruling = -1
        for order, correction in sorted(standing, key=lambda entry: entry[0]):
            if correction.part in ("", result.part) and correction.variant in ("", result.variant) and result.points:
                if correction.removes_points and (correction.keeps_higher or correction.kept):
                    result = replace(result, optional_drop=result.optional_drop or correction)
                else:
                    result = self._corrected(result, correction)
                    last_ruling = order if correction.kind == "score" else last_ruling
        floors = self._floors.get((student, result.question, result.part), ())
        shares = [self._share(kept, result) for order, kept in floors if order >= last_ruling and result.points]
        if shares and (
            max(shares) >= 1 if result.score is None else max(shares) * result.points > result.score + _SLACK
        ):
            note = "The score from before a correction was kept, as it is higher."
            return _rescored(result, max(shares), note)
        return result

    def _share(self, kept: Kept, result: PartResult) -> float:
        return min(1.0, kept.score / (kept.points or result.issued(self._release).first_points or result.points))

    def _corrected(self, result: PartResult, correction: Correction) -> PartResult:
        credit = 1.0 if correction.credit is None else correction.credit
        if correction.removes_points:
            return _dropped(result, correction)
        if correction.kind == "full":
            note = with_reason("This part earns full points for everyone.", correction)
            return _rescored(result, 1, note)
        if correction.kind == "score":
            return with_credit(result, credit, with_reason("Marked by a person.", correction))
        if correction.kind == "mistake" and correction.value in result.mark.mistakes:
            note = with_reason("The credit for this mistake was changed.", correction)
            return _rescored(replace(result, mark=replace(result.mark, credit=credit)), credit, note)
        is_higher = result.score is None or result.score < credit * result.points
        if (
            correction.kind == "accept"
            and is_higher
            and _is_same(result.asked(self._release), result.answer, correction)
        ):
            return with_credit(result, credit, with_reason("This answer was accepted.", correction))
        return result


def _dropped(result: PartResult, correction: Correction) -> PartResult:
    note = with_reason("This part does not count.", correction)
    return replace(result, points=0.0, score=0.0, note=note, optional_drop=None)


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
        else replace(part, note=with_reason(note, part.optional_drop))
        if id(part.optional_drop) in spared
        else _dropped(part, part.optional_drop)
        for part in parts
    )


def _share_at_best(parts: list[PartResult]) -> float:
    earned, most = sum(part.at_best for part in parts), sum(part.toward_maximum for part in parts)
    return earned / most if most else math.inf if earned else 0


def _is_same(part: Part, typed: str, accepted: Correction) -> bool:
    """Say whether an answer is the accepted one, by the same rules that compare it with a key."""
    key = accepted.value
    if is_single_choice(part) and not accepted.variant:
        # Letters differ between variants, so the option is named by its value or its words.
        letters = [LETTERS[at] for at, option in enumerate(part.options) if key in (option.value, option.text.strip())]
        key = letters[0] if letters else key
    if typed.strip() and typed.casefold().split() == key.casefold().split() and not part.rule.is_case_sensitive:
        return True
    try:
        return typed.split() == key.split() or mark_part(part.rule.accepting(key), typed).verdict == "correct"
    except Unreadable:
        return False
