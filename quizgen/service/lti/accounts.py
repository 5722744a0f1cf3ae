"""Matching a platform's accounts with a course's people.

Users can edit their own name, email and ID number on some platforms. So those only suggest a match, and it takes a
member of staff or the student's personal link to make one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from quizgen.releases.model import Student
from quizgen.service.accounts.users import User, ensure_user
from quizgen.service.assignments.actions import change_roster
from quizgen.service.courses.actions import MAX_NAME_LENGTH, add_staff, grant
from quizgen.service.courses.model import Course, Role
from quizgen.service.courses.reads import Roster
from quizgen.service.courses.tables import ENROLLMENTS, GRANTS
from quizgen.service.db.engine import Database, lock, upsert
from quizgen.service.db.tokens import digest
from quizgen.service.errors import Refusal
from quizgen.service.lti.claims import Person
from quizgen.service.lti.contexts import Context
from quizgen.service.lti.tables import ACCOUNTS, COLUMNS

_ROWS = ACCOUNTS.c


@dataclass(frozen=True, slots=True)
class Account:
    person: Person
    user: str
    is_staff: bool
    """Whether it has ever launched as a teacher or an assistant."""
    has_left: bool
    enrollment: str
    student: str
    """The last two are empty unless it is matched."""

    @property
    def subject(self) -> str:
        return self.person.user_id


@dataclass(frozen=True, slots=True)
class Suggestion:
    account: Account
    student: Student | None
    """Whom it claims to be. None if nobody on the roster."""
    doubt: str


def _store_claims(connection: Connection, context: Context, person: Person, *, is_staff: bool = False) -> User:
    user = ensure_user(connection, "lti", digest(context.platform, person.user_id))
    row = {"context": context.id, "subject": person.user_id, "user": user.id, "is_staff": is_staff, "has_left": False}
    claims = {"name": person.name or "", "email": person.email or "", "sis_id": person.sis_id}
    upsert(connection, ACCOUNTS, [row | claims], *claims, "has_left", *(["is_staff"] if is_staff else []))
    return user


def note_student_launch(database: Database, context: Context, person: Person) -> User:
    with database.writing() as connection:
        return _store_claims(connection, context, person)


def note_staff_launch(database: Database, context: Context, person: Person) -> User:
    """Make a teacher or an assistant of the platform an assistant here, unless the course knows them already.

    Moodle launches a non-editing teacher as an instructor, so only the course's instructors can give more rights.
    """
    with database.writing() as connection:
        lock(connection, f"staff {context.course}")
        user = _store_claims(connection, context, person, is_staff=True)
        known = select(ENROLLMENTS).join(GRANTS).where(GRANTS.c.user == user.id, ENROLLMENTS.c.course == context.course)
        if connection.execute(known).first() is None:
            # Decisions are recorded under the name, so it must point to one person.
            name = f"{(person.name or person.email or person.user_id)[: MAX_NAME_LENGTH - 7]} ({user.subject[:4]})"
            grant(connection, user.id, add_staff(connection, context.course, Role.ASSISTANT, name), context.id)
    return user


def note_members(database: Database, context: Context, students: Sequence[Person]) -> None:
    """Record the platform's roster. Whoever it no longer lists has left."""
    for person in students:
        note_student_launch(database, context, person)
    listed = {person.user_id for person in students}
    with database.writing() as connection:
        for subject in connection.scalars(select(_ROWS.subject).where(_ROWS.context == context.id)).all():
            if subject not in listed:
                connection.execute(
                    ACCOUNTS.update().filter_by(context=context.id, subject=subject).values(has_left=True)
                )


def accounts_of(database: Database, context: Context) -> list[Account]:
    people = select(GRANTS.c.user, ENROLLMENTS.c.id, ENROLLMENTS.c.student).join(ENROLLMENTS)
    matched = {row.user: row for row in database.rows(people.where(ENROLLMENTS.c.course == context.course))}
    found = []
    for row in database.rows(select(ACCOUNTS).where(_ROWS.context == context.id).order_by(_ROWS.name, _ROWS.subject)):
        person = Person(user_id=row.subject, name=row.name, email=row.email, lis_person_sourcedid=row.sis_id)
        enrollment, student = matched[row.user][1:] if row.user in matched else ("", "")
        found.append(Account(person, row.user, row.is_staff, row.has_left, enrollment, student or ""))
    return found


def suggest_matches(accounts: Sequence[Account], roster: Roster) -> list[Suggestion]:
    """Return whom each unmatched student's account claims to be, and any reason to doubt it."""
    waiting = [account for account in accounts if not (account.enrollment or account.is_staff or account.has_left)]
    claimed = [account.person.among(roster.index) for account in waiting]
    ids = [(student or account.person.student()).id for account, student in zip(waiting, claimed, strict=True)]
    claims = Counter(name.casefold() for name in (*ids, *(account.student for account in accounts)))
    suggestions = []
    for account, student, name in zip(waiting, claimed, ids, strict=True):
        email, doubt = (account.person.email or "").casefold(), ""
        if claims[name.casefold()] > 1:
            doubt = "Another account claims this id too."
        elif student and email and student.email and student.email.casefold() != email:
            doubt = "The roster has another email for this id."
        elif not student and (roster.index.find(name) or (email and roster.index.find(email))):
            doubt = "Its id and its email do not fit one student."
        suggestions.append(Suggestion(account, student, doubt))
    return suggestions


def _refresh_scores(connection: Connection, context: Context) -> None:
    connection.execute(COLUMNS.update().where(COLUMNS.c.context == context.id).values(stamp=""))


def match_accounts(
    database: Database,
    course: Course,
    context: Context,
    matches: Mapping[str, str],
    joining: Sequence[Student] = (),
    dropped: Sequence[str] = (),
) -> None:
    """Match users with students by their ids, after enrolling and dropping these."""
    with database.writing() as connection:
        lock(connection, f"matches {context.id}")
        if joining or dropped:
            change_roster(connection, course, joining, dropped)
        students = select(ENROLLMENTS.c.student, ENROLLMENTS.c.id).where(ENROLLMENTS.c.course == course.id)
        enrollments = {row.student: row.id for row in connection.execute(students)}
        taken = {row.enrollment: row.user for row in connection.execute(select(GRANTS).filter_by(source=context.id))}
        for user, student in matches.items():
            if taken.setdefault(enrollments[student], user) != user:
                raise Refusal(f"Another account is matched with {student}. Staff must undo that match first.")
            grant(connection, user, enrollments[student], context.id)
        _refresh_scores(connection, context)


def unmatch_account(database: Database, context: Context, account: Account) -> None:
    with database.writing() as connection:
        connection.execute(GRANTS.delete().filter_by(user=account.user, enrollment=account.enrollment))
        _refresh_scores(connection, context)
