"""The guard of a student's own paper. Its address holds a link to that paper, or the assignment's id."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from flask import abort

from quizgen.releases.model import Release, Student
from quizgen.service.assignments.model import Assignment, Schedule
from quizgen.service.assignments.reads import find_assignment
from quizgen.service.assignments.releases import has_paper, outline_of, paper_of
from quizgen.service.attempts.model import Attempt, Stage
from quizgen.service.attempts.reads import find_paper_link, latest_attempt
from quizgen.service.courses.model import Course, Role
from quizgen.service.courses.reads import find_student, get_course
from quizgen.service.web.context import arrival_time, current_page, service
from quizgen.service.web.guards import Guard, address_part, admit_credential, admit_member, enter_course, refuse
from quizgen.variants.model import Variant


@dataclass(frozen=True)
class PaperVisit:
    course: Course
    assignment: Assignment
    student: Student
    attempt: Attempt
    now: float
    """When the request arrived, which is when it counts."""

    @property
    def schedule(self) -> Schedule:
        return self.assignment.schedule

    @property
    def stage(self) -> Stage:
        return self.attempt.stage(self.schedule, self.now)

    @property
    def outline(self) -> Release:
        return outline_of(service.database, self.assignment.release)

    @cached_property
    def paper(self) -> list[Variant]:
        return paper_of(service.database, self.assignment.release, self.student.id)


def _admit_student() -> PaperVisit:
    database, key, now = service.database, address_part("key"), arrival_time()
    link = find_paper_link(database, key)
    assignment = find_assignment(database, link.assignment if link else key)
    if assignment is None or assignment.kind != "exam":
        refuse(404, "This link is not valid. Check that it is complete, or ask your instructor for yours.")
    if link:
        course, person = (
            get_course(database, assignment.course),
            find_student(database, assignment.course, link.student),
        )
        assert person
        enter_course(course, person)
        admit_credential(key)
    else:
        visit = admit_member(assignment.course, Role.STUDENT)
        course, person = visit.course, visit.person
    assert person.student
    if person.is_dropped or person.student.id in assignment.withdrawn:
        abort(403, "You are no longer on this exam's roster. If that is a mistake, tell your instructor.")
    if not has_paper(database, assignment.release, person.student.id):
        if assignment.is_for_everyone:
            abort(503, "Your paper is being drawn. Try again in a minute.")
        abort(403, "You are not on this exam's roster. If that is a mistake, tell your instructor.")
    page = current_page()
    page.assignment, page.key = assignment, key
    return PaperVisit(course, assignment, person.student, latest_attempt(database, assignment.id, person.student), now)


for_student = Guard("paper", Role.STUDENT).around(_admit_student)
