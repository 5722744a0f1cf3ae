"""Where a student stands on each question: the verdicts of their last check, their best score, and what comes next."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from quizgen.course.lateness import AssignmentGrade
from quizgen.course.model import LatePolicy
from quizgen.course.tries import CheckCost, check_cost, safe_diagnosis, share_left
from quizgen.grading.corrections.marks import MarkCorrection, ReviewDecision
from quizgen.grading.hand_ins import CHECKS, check_submission
from quizgen.grading.records import NO_RECORDS, Responses
from quizgen.grading.results import PartResult, StudentResult
from quizgen.marking.marks import Mark
from quizgen.marking.programs import NOT_RUN, ProgramRule, ProgramRun, RunReport
from quizgen.releases.model import Paper, Student
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.releases import excerpt_of
from quizgen.service.attempts.model import PartKey
from quizgen.service.attempts.saving import SavedAnswer
from quizgen.service.attempts.submissions import Check
from quizgen.service.db.engine import Database
from quizgen.service.grading.reads import result_of
from quizgen.service.grading.records import load_corrections
from quizgen.service.homework.checks import Homework, answers_to, programs_in
from quizgen.service.programs.runs import find_runs
from quizgen.variants.model import Variant
from quizgen.workflows.grade import grader_for

_FrozenChecks = tuple[tuple[float, tuple[tuple[str, str], ...]], ...]


@dataclass(frozen=True, slots=True)
class PartProgress:
    mark: Mark | None
    """Of the last check, if the answer has not changed since. Its feedback is what the student may see now."""
    share_left: float
    is_solved: bool
    report: RunReport | None = None
    """Of the program that `mark` judges."""

    @property
    def is_running(self) -> bool:
        return self.mark is not None and self.mark.reason == NOT_RUN


@dataclass(frozen=True, slots=True)
class QuestionProgress:
    parts: dict[str, PartProgress]
    tries_used: int
    earned: float
    points: float
    is_waiting: bool
    cost: CheckCost

    @property
    def is_done(self) -> bool:
        """Whether no further try could add anything."""
        return all(part.is_solved or not part.share_left for part in self.parts.values())


@lru_cache(maxsize=4096)
def _mark_checks(
    database: Database,
    assignment: Assignment,
    student: str,
    variant_id: str,
    checks: _FrozenChecks,
    runs: frozenset[tuple[str, ProgramRun]],
) -> StudentResult:
    """Grade one question with the engine and the corrections that the stored marks will also use."""
    excerpt = excerpt_of(database, assignment.release, [variant_id])
    variant = excerpt.variants[variant_id]
    release = replace(
        excerpt,
        slots=tuple(slot for slot in excerpt.slots if slot.id == variant.slot),
        papers={student: Paper(student, "student", (variant_id,))},
        students=(Student(student, paper=student),),
    )
    submissions = tuple(
        check_submission(student, variant, dict(answers), sent, free_retries=assignment.free_retries)
        for sent, answers in checks
    )
    standing = load_corrections(database, assignment).standing
    corrections = [own for own in standing if isinstance(own, (MarkCorrection, ReviewDecision)) and own.question]
    records = NO_RECORDS.with_responses(Responses(CHECKS, CHECKS, submissions)).with_corrections(corrections)
    return grader_for(release).grades(replace(records, runs=dict(runs))).students[0]


def _results(
    database: Database, homework: Homework, variant: Variant, checks: Sequence[Check], stored: StudentResult | None
) -> tuple[list[PartResult], list[PartResult]]:
    """Return each part's best result, and those of all checks. The stored marks serve once they lack none."""
    hand_ins = [part for part in stored.hand_ins if part.question == variant.slot] if stored else []
    lacks_runs = any(part.mark.reason == NOT_RUN for part in hand_ins)
    if stored is None or lacks_runs or len(hand_ins) < len(checks) * len(variant.parts):
        if not checks:
            return [], []
        frozen = tuple((check.sent, tuple(check.answers.items())) for check in checks)
        wanted = [run for check in checks for run in programs_in(homework, variant, check.answers)]
        runs = frozenset(find_runs(database, homework.assignment.id, wanted).items())
        stored = _mark_checks(database, homework.assignment, homework.attempt.student, variant.id, frozen, runs)
        hand_ins = list(stored.hand_ins)
    return [part for part in stored.parts if part.question == variant.slot], hand_ins


def progress_of(
    database: Database,
    homework: Homework,
    checks: Mapping[str, list[Check]],
    saved: Mapping[PartKey, SavedAnswer],
    grade: AssignmentGrade,
    policy: LatePolicy,
) -> list[QuestionProgress]:
    stored = result_of(database, homework.assignment.id, homework.attempt.student) if checks else None
    questions = []
    for variant in homework.paper:
        own, answers = checks.get(variant.slot, []), answers_to(variant, saved)
        best, hand_ins = _results(database, homework, variant, own, stored)
        last = {result.part: result for result in hand_ins}
        solved = {result.part for result in best if (result.score or 0) >= result.points - 1e-9}
        earlier, parts = [check.answers for check in own], {}
        for part in variant.parts:
            is_current = part.id in last and bool(own) and own[-1].answers.get(part.id, "") == answers[part.id]
            mark = last[part.id].mark if is_current else None
            if mark and len(own) < homework.tries:
                mark = replace(mark, feedback=safe_diagnosis(variant, part, mark))
            share = share_left(part, earlier, free_retries=homework.assignment.free_retries)
            run = last[part.id].run if is_current else None
            report = part.rule.report(run) if run and isinstance(part.rule, ProgramRule) else None
            parts[part.id] = PartProgress(mark, share, part.id in solved, report)
        questions.append(
            QuestionProgress(
                parts,
                len(own),
                math.fsum(max(score for _, score in result.history) for result in best),
                math.fsum(result.points for result in best) if best else variant.points,
                any(result.score is None for result in best),
                check_cost(grade, policy, len(own), homework.now),
            )
        )
    return questions
