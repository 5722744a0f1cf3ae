"""A course's first page: for staff its assignments, and for a student what is open and their grade so far."""

from __future__ import annotations

import math
from dataclasses import dataclass

from flask import Blueprint, render_template, url_for

from quizgen.course.explanations import explain_assignment, explain_total
from quizgen.releases.model import Student
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.assignments.releases import releases_with_paper_for
from quizgen.service.attempts.model import Attempt, Stage
from quizgen.service.attempts.reads import attempts_of
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import roster_of
from quizgen.service.gradebook.reads import as_students_see_it, grade_inputs, is_shown_to_students
from quizgen.service.grading.reads import summaries_in
from quizgen.service.grading.regrades import count_waiting_requests
from quizgen.service.jobs.queue import unfinished_jobs
from quizgen.service.polls.live import polls_in
from quizgen.service.terms.folder_files import changed_files
from quizgen.service.web.context import service
from quizgen.service.web.guards import CourseVisit, for_member

routes = Blueprint("home", __name__)
_FAILURES_SHOWN_SECONDS = 3600


@dataclass(frozen=True)
class Task:
    """An assignment that a student has a paper for."""

    assignment: Assignment
    attempt: Attempt
    stage: Stage

    @property
    def ends(self) -> float | None:
        schedule = self.assignment.schedule
        return self.attempt.due(schedule) or self.attempt.deadline(schedule)


def _tasks(visit: CourseVisit, student: Student, assignments: list[Assignment]) -> dict[str, Task]:
    database, now = service.database, service.clock()
    exams = [exam for exam in assignments if exam.kind == "exam" and student.id not in exam.withdrawn]
    held = releases_with_paper_for(database, [exam.release for exam in exams], student.id)
    attempts = attempts_of(database, visit.course.id, [exam.id for exam in exams], student)
    tasks = [
        Task(exam, attempts[exam.id], attempts[exam.id].stage(exam.schedule, now))
        for exam in exams
        if exam.release in held
    ]
    return {task.assignment.name: task for task in sorted(tasks, key=lambda task: task.ends or math.inf)}


def _student_home(visit: CourseVisit, student: Student) -> str:
    assignments, now = assignments_of(service.database, visit.course.id), service.clock()
    tasks = _tasks(visit, student, assignments)
    inputs = as_students_see_it(grade_inputs(service, visit.course, student, assignments))
    grades = inputs.grade()
    coming = [
        task
        for task in tasks.values()
        if task.stage == "early" or (not task.assignment.schedule.online and (task.ends or 0) > now)
    ]
    return render_template(
        "service/gradebook/student_home.html",
        tasks=tasks,
        open_tasks=[task for task in tasks.values() if task.stage in ("ready", "writing")],
        coming=sorted(coming, key=lambda task: task.assignment.schedule.opens or task.ends or 0),
        now=now,
        assignments=inputs.assignments,
        rules=grades.course,
        row=grades.students[0],
        is_shown=is_shown_to_students,
        explain_assignment=explain_assignment,
        explain_total=explain_total,
    )


def _address(visit: CourseVisit, assignment: Assignment, poll_codes: dict[str, str]) -> str:
    """Return the first of an assignment's pages that this member of staff may open."""
    is_head = visit.person.is_at_least(Role.HEAD_ASSISTANT)
    if assignment.kind == "exam":
        route = "students.listing" if is_head else "review.queue"
        return url_for("exam.show" if visit.person.is_at_least(Role.INSTRUCTOR) else route, assignment=assignment.id)
    if not is_head:
        return ""
    if assignment.kind == "poll":
        return url_for("presenting.present", code=poll_codes[assignment.id])
    return url_for("columns.show", assignment=assignment.id)


def _staff_home(visit: CourseVisit) -> str:
    database, course = service.database, visit.course
    assignments, is_instructor = assignments_of(database, course.id), visit.person.is_at_least(Role.INSTRUCTOR)
    codes = {poll.assignment: poll.code for poll in polls_in(database, course.id)}
    jobs = unfinished_jobs(database, course.id, service.clock() - _FAILURES_SHOWN_SECONDS)
    return render_template(
        "service/gradebook/staff_home.html",
        assignments=[(assignment, _address(visit, assignment, codes)) for assignment in assignments],
        titles={assignment.id: assignment.title for assignment in assignments},
        summaries=summaries_in(database, course.id),
        regrades=count_waiting_requests(database, course.id),
        # Whoever asked for work is told of its failure on its own page.
        jobs=[
            job
            for job in jobs
            if (job.enrollment == visit.person.id and not job.error) or (is_instructor and not job.enrollment)
        ],
        students=len(roster_of(database, course).students),
        changed=changed_files(service, course) if is_instructor else [],
    )


@routes.get("/courses/<course>")
@for_member
def show(visit: CourseVisit) -> str:
    return _student_home(visit, visit.person.student) if visit.person.student else _staff_home(visit)
