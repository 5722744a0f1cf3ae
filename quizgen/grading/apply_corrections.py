"""Applying the standing corrections to one mark. Where two disagree, the later one counts."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from quizgen.grading.records import Correction, Records
from quizgen.grading.results import PartResult
from quizgen.marking.marks import Unreadable
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import is_single_choice
from quizgen.releases.model import Release
from quizgen.variants.model import Part

_ON_MARKS = ("score", "accept", "mistake", "drop", "full", "excuse")


def with_credit(result: PartResult, credit: float, note: str) -> PartResult:
    """Return a result with the share of its points that a person gave it."""
    mark = replace(result.mark, verdict="correct" if credit >= 1 else "incorrect", credit=credit, reason="")
    if credit >= 1:
        mark = replace(mark, mistakes=(), feedback="")
    elif result.mark.followed:
        mark = replace(mark, followed=False, feedback="")
    return replace(result, mark=mark, score=credit * result.points, note=note)


class Adjustments:
    def __init__(self, release: Release, records: Records) -> None:
        self._release = release
        self._decisions: dict[tuple[str, str], Correction] = {}
        self._on_marks: dict[tuple[str, str], list[tuple[int, Correction]]] = defaultdict(list)
        self._floors: dict[tuple[str, str, str], list[tuple[int, float]]] = defaultdict(list)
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
                self._floors[kept.student, kept.question, kept.part].append((order, kept.score))

    def decision(self, student: str, item: str) -> Correction | None:
        return self._decisions.get((student, item)) or self._decisions.get(("", item))

    def applied(self, student: str, result: PartResult) -> PartResult:
        standing = [*self._on_marks.get(("", result.question), ()), *self._on_marks.get((student, result.question), ())]
        last_ruling = -1
        for order, correction in sorted(standing, key=lambda entry: entry[0]):
            if correction.part in ("", result.part) and correction.variant in ("", result.variant):
                result = self._corrected(result, correction) if result.points else result
                last_ruling = order if correction.kind in ("score", "drop", "excuse") else last_ruling
        floors = self._floors.get((student, result.question, result.part), ())
        floor = max((score for order, score in floors if order >= last_ruling), default=None)
        if floor is not None and (floor >= result.points if result.score is None else floor > result.score):
            return replace(result, score=floor, note="The score from before a correction was kept, as it is higher.")
        return result

    def _corrected(self, result: PartResult, correction: Correction) -> PartResult:
        credit = 1.0 if correction.credit is None else correction.credit
        if correction.kind in ("drop", "excuse"):
            return replace(result, points=0.0, score=0.0, note="This part does not count.")
        if correction.kind == "full":
            return replace(result, score=result.points, note="This part earns full points for everyone.")
        if correction.kind == "score":
            return with_credit(result, credit, "Marked by a person.")
        if correction.kind == "mistake" and correction.value in result.mark.mistakes:
            mark = replace(result.mark, credit=credit)
            return replace(
                result, mark=mark, score=credit * result.points, note="The credit for this mistake was changed."
            )
        is_higher = result.score is None or result.score < credit * result.points
        if (
            correction.kind == "accept"
            and is_higher
            and _is_same(result.asked(self._release), result.answer, correction)
        ):
            return with_credit(result, credit, "This answer was accepted.")
        return result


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
