"""The course's grades. They are worked out from the stored scores each time, so no total can be out of date."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import func, select

from quizgen.course import model
from quizgen.course.extensions import Extensions
from quizgen.course.gradebook import CourseGrades, grade_course
from quizgen.course.work import Results, Work, work_from_json
from quizgen.releases.model import Student
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.reads import assignments_of, extensions_in
from quizgen.service.assignments.rules import rules_of, whole_allowance
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.attempts.reads import work_under_way
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.courses.reads import get_course, roster_of
from quizgen.service.db.engine import Database
from quizgen.service.db.tokens import digest
from quizgen.service.grading.reads import Summary, stored_work, summaries_in

_NOT_YET, _EXCUSED = Work("ungraded"), Work("excused")


@dataclass(frozen=True)
class GradeInputs:
    """All that the grades rest on. Assignments are by name."""

    assignments: dict[str, Assignment]
    rules: model.Course
    students: Sequence[Student]
    results: dict[str, Results]
    extensions: Extensions
    now: float

    def grade(self, rules: model.Course | None = None) -> CourseGrades:
        return grade_course(rules or self.rules, self.students, self.results, self.extensions, self.now)


def is_shown_to_students(assignment: Assignment) -> bool:
    """An exam's scores wait for its feedback. Homework tells its marks as it goes."""
    return assignment.kind != "exam" or assignment.schedule.feedback or bool(assignment.schedule.tries)


def _results(
    assignment: Assignment,
    summary: Summary | None,
    stored: Mapping[str, str],
    students: Sequence[Student],
    under_way: set[tuple[str, str]],
) -> Results:
    """Only a stored score that says "nothing was handed in" can become a zero. A lack of one never does."""
    if summary is None:
        return Results(assignment.points, missing="ungraded")
    work = {}
    for student in students:
        if student.id in assignment.withdrawn or not (assignment.is_for_everyone or student.id in stored):
            work[student.id] = _EXCUSED
        elif own := stored.get(student.id):
            work[student.id] = work_from_json(json.loads(own))
        elif own is None or (assignment.id, student.id) in under_way:
            work[student.id] = _NOT_YET
    schedule = assignment.schedule
    never_ends = schedule.online and not (schedule.due or schedule.closes or schedule.feedback)
    return Results(
        summary.points, work, "ungraded" if never_ends else summary.missing, summary.polls, summary.free_polls
    )


def grade_inputs(
    service: Service, course: Course, student: Student | None = None, assignments: Sequence[Assignment] | None = None
) -> GradeInputs:
    """Read the whole class's, or one student's."""
    database, whose = service.database, student.id if student else None
    assignments = assignments_of(database, course.id) if assignments is None else assignments
    counted = {assignment.id: assignment for assignment in assignments if assignment.is_counted}
    students = [student] if student else list(roster_of(database, course).students.values())
    # In this order, work that is marked in between is seen twice, and never missed.
    under_way = work_under_way(database, course.id, whose)
    summaries, stored = summaries_in(database, course.id), stored_work(database, course.id, whose)
    factors = {own.id: own.time_factor for own in students}
    return GradeInputs(
        {assignment.name: assignment for assignment in counted.values()},
        rules_of(course, counted.values()),
        students,
        {
            assignment.name: _results(assignment, summaries.get(key), stored.get(key, {}), students, under_way)
            for key, assignment in counted.items()
        },
        {
            (own, counted[key].name): whole_allowance(extension, counted[key].schedule, factors[own])
            for (key, own), extension in extensions_in(database, course.id, whose).items()
            if key in counted and own in factors
        },
        service.clock(),
    )


def _withheld(results: Results) -> Results:
    """Keep the time of the work, since it may have used late days."""
    work = {
        student: Work("waiting", own.max_score, waiting_at=own.waiting_at or (own.gains[-1][0] if own.gains else None))
        for student, own in results.work.items()
        if own.status in ("marked", "waiting")
    }
    return replace(results, work={**results.work, **work}, missing="ungraded")


def as_students_see_it(inputs: GradeInputs) -> GradeInputs:
    """Leave out the scores that are not released, since a total would give them away."""
    results = {
        name: own if is_shown_to_students(inputs.assignments[name]) else _withheld(own)
        for name, own in inputs.results.items()
    }
    return replace(inputs, results=results)


def grades_stamp(database: Database, course: str) -> str:
    """Late days and free polls tie a course's scores together, so any new marks or rules may change any of them."""
    versions = select(func.count(), func.sum(ASSIGNMENTS.c.marks_version)).where(ASSIGNMENTS.c.course == course)
    return digest(repr(tuple(database.rows(versions)[0])), get_course(database, course).policy)
