"""Looking up courses and the people in them."""

from __future__ import annotations

from functools import lru_cache

from pydantic import TypeAdapter
from sqlalchemy import bindparam, select

from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex
from quizgen.service.accounts.tables import USERS
from quizgen.service.accounts.users import User
from quizgen.service.courses.model import Course, Enrollment, Role
from quizgen.service.courses.tables import COURSES, ENROLLMENTS, GRANTS
from quizgen.service.db.engine import Database, Record

STUDENT_JSON = TypeAdapter(Student)
_ROWS = ENROLLMENTS.c
_COURSE_BY_ID = select(COURSES).where(COURSES.c.id == bindparam("course"))
_BY_GRANT = select(ENROLLMENTS).join(GRANTS).where(GRANTS.c.user == bindparam("proof"), ~_ROWS.is_dropped)
_BY_EMAIL = select(ENROLLMENTS).where(_ROWS.email_key == bindparam("proof"), ~_ROWS.is_dropped)
_BY_STUDENT = select(ENROLLMENTS).where(_ROWS.course == bindparam("course"), _ROWS.student == bindparam("student"))


def get_course(database: Database, course: str) -> Course:
    return Course(**database.rows(_COURSE_BY_ID, course=course)[0]._asdict())


def all_courses(database: Database) -> list[Course]:
    """Return the oldest first."""
    return [Course(**row._asdict()) for row in database.rows(select(COURSES).order_by(COURSES.c.created))]


def _enrollment(row: Record) -> Enrollment:
    student = None if row.student is None else STUDENT_JSON.validate_json(row.details)
    return Enrollment(row.id, row.course, Role(row.role), row.name, row.email, student, row.is_dropped)


def enrollments_of_user(database: Database, user: User) -> dict[str, Enrollment]:
    """Return the enrollment that a user opens in each course. Of several in one course, it has the fewest rights."""
    query, proof = (_BY_EMAIL, user.subject) if user.kind == "email" else (_BY_GRANT, user.id)
    found = sorted(map(_enrollment, database.rows(query, proof=proof)), key=lambda person: -person.role.rank)
    return {person.course: person for person in found}


def find_enrollment(database: Database, course: str, enrollment: str) -> Enrollment | None:
    row = database.row(select(ENROLLMENTS).where(_ROWS.course == course, _ROWS.id == enrollment))
    return _enrollment(row) if row else None


def find_student(database: Database, course: str, student: str) -> Enrollment | None:
    row = database.row(_BY_STUDENT, course=course, student=student)
    return _enrollment(row) if row else None


def student_enrollments(database: Database, course: str) -> dict[str, Enrollment]:
    """Return every student who is or was on the roster, by id and in the order of ids."""
    rows = database.rows(select(ENROLLMENTS).where(_ROWS.course == course, _ROWS.student.is_not(None)))
    return {row.student: _enrollment(row) for row in sorted(rows, key=lambda row: row.student)}


def staff_of(database: Database, course: str) -> list[Enrollment]:
    query = select(ENROLLMENTS).where(_ROWS.course == course, _ROWS.student.is_(None), ~_ROWS.is_dropped)
    return sorted(map(_enrollment, database.rows(query)), key=lambda person: (-person.role.rank, person.name))


class Roster:
    """A course's students as they are now."""

    def __init__(self, enrollments: dict[str, Enrollment]) -> None:
        everyone = [(person.student, person.is_dropped) for person in enrollments.values() if person.student]
        self.students = {student.id: student for student, is_dropped in everyone if not is_dropped}
        self.dropped = {student.id: student for student, is_dropped in everyone if is_dropped}
        self.index = StudentIndex(self.students.values())


def roster_of(database: Database, course: Course) -> Roster:
    return _cached_roster(database, course.id, course.roster_version)


@lru_cache(maxsize=16)
def _cached_roster(database: Database, course: str, _roster_version: int) -> Roster:
    return Roster(student_enrollments(database, course))


def personal_links(database: Database, course: str) -> dict[str, str]:
    """Return the token of each enrollment's link, by the enrollment's id.

    A link that opens another course too is left out, since this course's staff must not learn it.
    """
    other_grants, other_enrollments = GRANTS.alias(), ENROLLMENTS.alias()
    opens_another = select(other_grants.c.user).where(
        other_grants.c.user == USERS.c.id,
        other_enrollments.c.id == other_grants.c.enrollment,
        other_enrollments.c.course != course,
    )
    query = (
        select(_ROWS.id, USERS.c.subject)
        .select_from(ENROLLMENTS.join(GRANTS).join(USERS))
        .where(_ROWS.course == course, USERS.c.kind == "link", ~USERS.c.is_owner, ~opens_another.exists())
    )
    return {row.id: row.subject for row in database.rows(query)}
