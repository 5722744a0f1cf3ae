"""Bringing Canvas's gradebook up to the grades that students can see here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from quizgen.course.exports import column_titles, posted_score
from quizgen.errors import QuizgenError
from quizgen.grading.results import amount
from quizgen.releases.labels import listed
from quizgen.releases.model import Student
from quizgen.service.canvas.links import Column, columns_in, store_column
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.db.engine import Database
from quizgen.service.db.tokens import digest
from quizgen.service.gradebook.reads import grade_inputs, is_shown_to_students
from quizgen.service.lti.scores import assignments_with_columns
from quizgen.targets.canvas.api import client, posting, replies
from quizgen.targets.canvas.api.students import canvas_ids, enrolled

CHANGED_THERE = "Somebody has given another grade on Canvas"
_UNKNOWN = "Their ids fit no one student on Canvas"


@dataclass(frozen=True)
class Wanted:
    assignment: str
    title: str
    points: float
    grades: dict[str, str]

    @property
    def stamp(self) -> str:
        return digest(repr((self.points, self.grades)))


def wanted_columns(service: Service, course: Course) -> tuple[list[Wanted], Sequence[Student]]:
    """An assignment that has a column through LTI is left to that."""
    inputs, by_lti = grade_inputs(service, course), assignments_with_columns(service.database, course.id)
    grades, wanted, posted = inputs.grade(), [], columns_in(service.database, course.id)
    for (name, assignment), title in zip(inputs.assignments.items(), column_titles(grades), strict=True):
        scores = {row.student.id: posted_score(row.assignments[name]) for row in grades.students}
        if (
            (any(scores.values()) or assignment.id in posted)
            and is_shown_to_students(assignment)
            and assignment.id not in by_lti
        ):
            wanted.append(Wanted(assignment.id, title, grades.points[name], scores))
    return wanted, inputs.students


class Poster:
    def __init__(self, database: Database, canvas: client.Course, students: Sequence[Student]) -> None:
        self._database, self._canvas, self._students = database, canvas, {own.id: own for own in students}

    @cached_property
    def _users(self) -> dict[str, int]:
        return canvas_ids(self._students.values(), enrolled(self._canvas))

    @cached_property
    def _assignments(self) -> list[replies.Assignment]:
        return list(self._canvas.each(replies.Assignment, "assignments"))

    def _find_column(self, wanted: Wanted, known: Column | None, taken: set[int]) -> tuple[Column, replies.Assignment]:
        """Use the column of last time, or else the one with this title, or else make one."""
        for there in self._assignments:
            if known and there.id == known.number:
                if known.is_own and there.points_possible != wanted.points:
                    change = {"assignment": {"points_possible": wanted.points}}
                    there = self._canvas.send(replies.Assignment, f"assignments/{there.id}", change, "PUT")
                return known, there
        named = [there for there in self._assignments if there.name == wanted.title and there.id not in taken]
        if len(named) > 1:
            raise QuizgenError("Several assignments on Canvas have this title. Rename all but one.")
        new = {"name": wanted.title, "points_possible": wanted.points, "grading_type": "points", "published": True}
        order = {"assignment": new | {"submission_types": ["none"]}}
        there = named[0] if named else self._canvas.send(replies.Assignment, "assignments", order)
        store_column(self._database, column := Column(wanted.assignment, there.id, is_own=not named))
        return column, there

    def _postings(
        self, wanted: Wanted, there: replies.Assignment, sent: Mapping[str, str], *, overwrite: bool
    ) -> list[posting.Posting]:
        if not (there.published and there.grading_type in posting.TAKE_POINTS):
            raise QuizgenError("On Canvas, publish this assignment, and display its grade as points.")
        if wanted.points and not there.points_possible:
            raise QuizgenError("On Canvas, this assignment has no points. Give it some.")
        factor = (there.points_possible or 0) / wanted.points if wanted.points else 1
        held, postings = posting.held_grades(self._canvas, there), []
        # A grade that no longer stands, such as a zero from before an extension, is taken back.
        for student, grade in ((own, grade) for own, grade in wanted.grades.items() if grade or sent.get(own)):
            user = self._users.get(student)
            before = held.get(user, "") if user else ""
            grade = grade if grade in ("", posting.EXCUSED) else amount(round(float(grade) * factor, 4))
            is_ours = overwrite or not before or posting.is_same_grade(before, sent.get(student, ""))
            is_there = posting.is_same_grade(before, grade)
            reason = _UNKNOWN if user is None else "" if is_ours or is_there else CHANGED_THERE
            postings.append(posting.Posting(self._students[student], user, before, grade, reason))
        return postings

    def post(self, course: Course, wanted: Wanted, *, overwrite: bool) -> None:
        columns = columns_in(self._database, course.id)
        taken = {column.number for column in columns.values()}
        column, there = self._find_column(wanted, columns.get(wanted.assignment), taken)
        postings = self._postings(wanted, there, column.sent, overwrite=overwrite)
        posting.post(self._canvas, there, [own for own in postings if not posting.is_same_grade(own.before, own.grade)])
        sent, held_back = dict(column.sent), defaultdict(list)
        for own in postings:
            if own.held:
                held_back[own.held].append(own.student.id)
            else:
                sent[own.student.id] = own.grade
        sent = {student: grade for student, grade in sent.items() if grade}
        notes = "\n".join(f"{reason}, so these were not posted: {listed(ids)}." for reason, ids in held_back.items())
        store_column(self._database, replace(column, sent=sent, notes=notes, stamp=wanted.stamp))
