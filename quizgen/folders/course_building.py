"""`quizgen course build`: every assignment of a course, for its roster."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.authoring.exams import Exam
from quizgen.course.model import Assignment
from quizgen.errors import QuizgenError, suggestion
from quizgen.folders.changes import RECORDS, changing, load_records
from quizgen.folders.course_files import CourseFolder, defaults_of
from quizgen.folders.grading import login
from quizgen.grading.results import counted
from quizgen.polls import exporting
from quizgen.polls.targets import TARGETS as POLL_TARGETS
from quizgen.releases import storage
from quizgen.releases.model import Schedule
from quizgen.releases.rosters import DETAILS
from quizgen.releases.sources import freeze
from quizgen.targets.base import INSTRUCTOR
from quizgen.targets.registry import TARGETS
from quizgen.workflows.build import BuildRequest, create_release, extend_release
from quizgen.workflows.correct import Ruling, grade_rebuilt
from quizgen.workflows.grade import graded, grader_for

DEFAULT_POLL_TARGETS = ("google-forms", "slides")


@dataclass(frozen=True)
class BuiltAssignment:
    name: str
    outcome: str
    notes: tuple[str, ...] = ()
    error: QuizgenError | None = None


@dataclass(frozen=True)
class _Plan:
    assignment: Assignment
    """With its exam file's defaults."""
    exam: Exam
    path: Path


def build_course(folder: CourseFolder, *, amend: bool = False) -> Iterator[BuiltAssignment]:
    """Check every file first, so that a bad one changes nothing. Then one assignment's fault stops no other."""
    plans = [_plan(folder, assignment) for assignment in folder.course.assignments.values() if assignment.use]
    assignments = folder.course.assignments | {plan.assignment.name: plan.assignment for plan in plans}
    folder.read_extensions(replace(folder.course, assignments=assignments))
    folder.read_score_tables()
    folder.save_class()
    return (_build(folder, plan, amend) for plan in plans)


def _plan(folder: CourseFolder, assignment: Assignment) -> _Plan:
    exam, path = folder.exam_of(assignment)
    known = TARGETS if exam.fields.poll is None else POLL_TARGETS
    with folder.blaming(assignment, "to"):
        for target in assignment.to:
            if target not in known:
                hint = suggestion(target, known) or f" Choose from {', '.join(known)}."
                raise QuizgenError(f'there is no target "{target}".{hint}')
    return _Plan(assignment.with_defaults_from(defaults_of(exam)), exam, path)


def _build(folder: CourseFolder, plan: _Plan, amend: bool) -> BuiltAssignment:
    assignment, output = plan.assignment, folder.output_of(plan.assignment)
    zone = folder.course.timezone or plan.exam.timezone
    schedule = Schedule(zone, assignment.opens, assignment.due, assignment.closes, assignment.minutes)
    request = BuildRequest(
        folder.change.students, assignment.versions, assignment.spares, roster_details=DETAILS, schedule=schedule
    )
    try:
        with folder.blaming(assignment):
            if plan.exam.fields.poll is not None:
                return _export_poll(folder, plan, schedule)
            request = replace(request, targets=assignment.to)
            if not folder.is_built(assignment):
                return _start(folder, plan, request)
            with storage.locked(output):
                return _extend(folder, plan, request, amend)
    except QuizgenError as error:
        return BuiltAssignment(assignment.name, "not built", error=error)


def _export_poll(folder: CourseFolder, plan: _Plan, schedule: Schedule) -> BuiltAssignment:
    assignment, is_new = plan.assignment, not folder.is_built(plan.assignment)
    targets = assignment.to or (DEFAULT_POLL_TARGETS if is_new else ())
    options = exporting.ExportOptions(
        [str(plan.path)], targets, folder.output_of(assignment), banks=[folder.path], skip_unfit=True, schedule=schedule
    )
    exported = exporting.export(options)
    return BuiltAssignment(assignment.name, f"exported for {', '.join(exported.files) or 'no tool'}", exported.notes)


def _loss_note(losses: list[str], output: Path) -> list[str]:
    report = output / INSTRUCTOR / "loss-report.txt"
    return [f"Before you upload or print it, read {counted(len(losses), 'remark')} in {report}."] if losses else []


def _start(folder: CourseFolder, plan: _Plan, request: BuildRequest) -> BuiltAssignment:
    output = folder.output_of(plan.assignment)
    sources = freeze(plan.exam, plan.path, [folder.path], output)
    release = create_release(plan.exam, plan.path.stem, sources, request)
    with changing(output) as change:
        notes = _loss_note(change.put_release_and_exports(release), output)
    return BuiltAssignment(
        plan.assignment.name, f"built {counted(len(release.papers), 'paper')}", (*notes, *change.notes)
    )


def _extend(folder: CourseFolder, plan: _Plan, request: BuildRequest, amend: bool) -> BuiltAssignment:
    name, output = plan.assignment.name, folder.output_of(plan.assignment)
    issued, records = storage.load_release(output), load_records(output)
    if issued.name != plan.path.stem or issued.poll is not None:
        raise QuizgenError(f'{output} holds a release of "{issued.name}". Move that away, or rename the assignment.')
    enrolled = {student.id for student in folder.change.students}
    everyone = (*issued.students, *issued.withdrawn)
    new_records = replace(
        records, dropped=tuple(sorted(student.id for student in everyone if student.id not in enrolled))
    )
    staying = issued.withdrawing(new_records.withdrawn)
    release, notes = extend_release(staying, lambda: plan.exam, request, amend=amend, may_add_nothing=True)
    if release == issued and new_records == records and (output / INSTRUCTOR).exists():
        return BuiltAssignment(name, "unchanged", tuple(notes))
    with changing(output) as change:
        if (output / RECORDS).exists() or new_records != records:
            book = graded(grader_for(issued), new_records)
            change.put_grades(grade_rebuilt(book, release, Ruling(login(), "", time.time())).after)
        losses = change.put_release_and_exports(release)
    notes += _loss_note(losses, output) if release.targets != issued.targets else []
    added = len(release.papers) - len(issued.papers)
    return BuiltAssignment(name, f"added {counted(added, 'paper')}" if added else "updated", (*notes, *change.notes))
