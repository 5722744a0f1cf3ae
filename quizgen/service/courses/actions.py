"""Creating and changing courses, and enrolling people in them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from quizgen.course import model
from quizgen.releases.model import Student
from quizgen.service.accounts.tables import USERS
from quizgen.service.accounts.users import User
from quizgen.service.courses.model import Course, Enrollment, Role
from quizgen.service.courses.policy import Policy
from quizgen.service.courses.reads import STUDENT_JSON
from quizgen.service.courses.tables import COURSES, ENROLLMENTS, GRANTS
from quizgen.service.db.engine import Database, lock, upsert
from quizgen.service.db.tokens import new_id, new_token
from quizgen.service.errors import Conflict, Refusal

MAX_NAME_LENGTH = 100
_ROWS = ENROLLMENTS.c


def add_course(connection: Connection, course: str, title: str, timezone: str, now: float) -> str:
    about = {"id": course, "title": title, "timezone": timezone, "policy": "{}", "folder": "", "created": now}
    connection.execute(COURSES.insert().values(**about, is_archived=False, roster_version=0, files_version=0))
    return course


def create_course(database: Database, title: str, timezone: str, owner: User, now: float) -> str:
    with database.writing() as connection:
        course = add_course(connection, new_id(), title, timezone, now)
        grant(connection, owner.id, add_staff(connection, course, Role.INSTRUCTOR, "Instructor"))
    return course


def change_course(database: Database, course: str, **values: object) -> None:
    database.write(COURSES.update().where(COURSES.c.id == course).values(values))


def ensure_owner(database: Database, now: float) -> None:
    """Give a new server its owner and a first course, so that a single quiz needs no setting up."""
    with database.writing() as connection:
        lock(connection, "owner")
        if connection.execute(select(USERS.c.id).where(USERS.c.is_owner)).first() is None:
            owner = new_id()
            connection.execute(USERS.insert().values(id=owner, kind="link", subject=new_token(), is_owner=True))
            course = add_course(connection, new_id(), "My course", "", now)
            grant(connection, owner, add_staff(connection, course, Role.INSTRUCTOR, "Instructor"))


def grant(connection: Connection, user: str, enrollment: str, source: str = "") -> None:
    upsert(connection, GRANTS, [{"user": user, "enrollment": enrollment, "source": source}])


def _add_links(connection: Connection, enrollments: Sequence[str]) -> None:
    users = [{"id": new_id(), "kind": "link", "subject": new_token(), "is_owner": False} for _ in enrollments]
    upsert(connection, USERS, users)
    pairs = zip(users, enrollments, strict=True)
    upsert(connection, GRANTS, [{"user": user["id"], "enrollment": person, "source": ""} for user, person in pairs])


def renew_link(database: Database, person: Enrollment) -> None:
    """Give a person a new link. The old one, and every browser that came by it, no longer opens this course."""
    with database.writing() as connection:
        connection.execute(GRANTS.delete().where(GRANTS.c.enrollment == person.id, GRANTS.c.source == ""))
        _add_links(connection, [person.id])


def add_staff(connection: Connection, course: str, role: Role, name: str, email: str = "") -> str:
    enrollment = new_id()
    about = {"name": name, "email": email, "email_key": email.casefold(), "details": "", "is_dropped": False}
    connection.execute(ENROLLMENTS.insert().values(id=enrollment, course=course, role=role, **about))
    return enrollment


def _check_staff(connection: Connection, course: str, name: str, email: str, own_id: str = "") -> None:
    lock(connection, f"staff {course}")
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Refusal(f"Give a name of at most {MAX_NAME_LENGTH} characters.")
    others = select(ENROLLMENTS).where(_ROWS.course == course, ~_ROWS.is_dropped, _ROWS.id != own_id)
    # Decisions are recorded under the name, so it must point to one person.
    if name.casefold() in (row.name.casefold() for row in connection.execute(others.where(_ROWS.student.is_(None)))):
        raise Refusal(f'"{name}" is on the staff already. Add a surname or an initial.')
    if email and (row := connection.execute(others.where(_ROWS.email_key == email.casefold())).first()):
        raise Refusal(f"{email} is already the address of {row.name or row.student} in this course.")


def invite_staff(database: Database, course: Course, role: Role, name: str, email: str) -> None:
    with database.writing() as connection:
        _check_staff(connection, course.id, name, email)
        _add_links(connection, [add_staff(connection, course.id, role, name, email)])


def _require_an_instructor(connection: Connection, course: str) -> None:
    instructors = select(_ROWS.id).where(_ROWS.course == course, _ROWS.role == Role.INSTRUCTOR, ~_ROWS.is_dropped)
    if connection.execute(instructors).first() is None:
        raise Refusal("A course needs an instructor. Add another one first.")


def change_staff(database: Database, person: Enrollment, role: Role, name: str, email: str) -> None:
    change = ENROLLMENTS.update().where(_ROWS.id == person.id)
    with database.writing() as connection:
        _check_staff(connection, person.course, name, email, person.id)
        connection.execute(change.values(role=role, name=name, email=email, email_key=email.casefold()))
        _require_an_instructor(connection, person.course)


def remove_staff(database: Database, person: Enrollment) -> None:
    with database.writing() as connection:
        lock(connection, f"staff {person.course}")
        connection.execute(ENROLLMENTS.update().where(_ROWS.id == person.id).values(is_dropped=True))
        _require_an_instructor(connection, person.course)


def write_roster(
    connection: Connection, course: Course, students: Sequence[Student], dropped: Collection[str] = ()
) -> None:
    """Enroll these students or update their rows, and drop those. The roster must still be as `course` knows it."""
    unchanged = COURSES.update().where(COURSES.c.id == course.id, COURSES.c.roster_version == course.roster_version)
    if not connection.execute(unchanged.values(roster_version=course.roster_version + 1)).rowcount:
        raise Conflict
    known = set(connection.scalars(select(_ROWS.student).where(_ROWS.course == course.id)))
    rows = [
        {"id": new_id(), "course": course.id, "role": Role.STUDENT, "student": student.id, "is_dropped": False}
        | {"name": student.name, "email": student.email, "email_key": student.email.casefold()}
        | {"details": STUDENT_JSON.dump_json(replace(student, paper=""), exclude_defaults=True).decode()}
        for student in students
    ]
    replacing = "name", "email", "email_key", "details", "is_dropped"
    upsert(connection, ENROLLMENTS, rows, *replacing, by=("course", "student"))
    _add_links(connection, [str(row["id"]) for row in rows if row["student"] not in known])
    for student in dropped:
        own = ENROLLMENTS.update().where(_ROWS.course == course.id, _ROWS.student == student)
        connection.execute(own.values(is_dropped=True))


def write_rules(connection: Connection, course: Course, rules: model.Course) -> None:
    """Store a course's title, zone and policy, unless somebody has changed the policy since `course` was read."""
    policy = Policy(rules.late, rules.categories, rules.letters).to_json()
    unchanged = COURSES.update().where(COURSES.c.id == course.id, COURSES.c.policy == course.policy)
    if not connection.execute(unchanged.values(title=rules.title, timezone=rules.timezone, policy=policy)).rowcount:
        raise Conflict
