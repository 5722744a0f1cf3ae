"""A course's students: finding a release's among them, and writing them as a roster."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from quizgen.errors import Place, QuizgenError
from quizgen.files import write_atomically
from quizgen.releases.model import Student
from quizgen.releases.rosters import parse_roster, read_roster
from quizgen.tables.reading import heading, read_table
from quizgen.tables.writing import csv_file
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.replies import Section, User
from quizgen.targets.losses import losses

_COLUMNS = ("id", "name", "email", "canvas_id", "sis_id", "login", "section", "room", "time_factor", "large_print")


def enrolled(course: Course) -> list[User]:
    query = {"enrollment_type[]": "student", "enrollment_state[]": ["active", "invited"]}
    users = course.each(User, "users", query | {"include[]": ["email", "enrollments"]})
    # A list that changes between two pages can repeat an entry.
    return list({user.id: user for user in users}.values())


def canvas_ids(students: Iterable[Student], users: Sequence[User]) -> dict[str, int]:
    """Return Canvas's number for each student whose ids fit one user, and a user whom no other student fits."""
    known: dict[tuple[str, str], set[int]] = defaultdict(set)
    for user in users:
        known["canvas", str(user.id)].add(user.id)
        for name in filter(None, (user.sis_user_id, user.login_id, user.email)):
            known["own", name.casefold()].add(user.id)
    found = {}
    for student in students:
        # A roster's own number may equal Canvas's number for someone else, so the two kinds never meet.
        number = student.ids.get("canvas", "")
        names = {student.id} - {number} | {student.email, student.ids.get("sis", ""), student.ids.get("login", "")}
        fits = known["canvas", number].union(*(known["own", name.casefold()] for name in names))
        if len(fits) == 1:
            found[student.id] = fits.pop()
    claims = Counter(found.values())
    return {student: number for student, number in found.items() if claims[number] == 1}


def pull_roster(course: Course, path: Path) -> tuple[int, list[str]]:
    """Write the roster, and return its size and notes. Ids, rooms and accommodations in the file stay."""
    before, users = _earlier(path), enrolled(course)
    if not users:
        raise QuizgenError(f"course {course.number} has no students that this token may see.")
    sections = {section.id: section.name for section in course.each(Section, "sections")}
    numbers = canvas_ids(before, users)
    earlier = {numbers[student.id]: student for student in before if student.id in numbers}
    gone = [student for student in before if student.id not in numbers]
    students = [_student(user, sections, earlier.get(user.id)) for user in users] + gone
    content = csv_file([_COLUMNS, *_rows(students)])
    parse_roster(content, f"the roster of course {course.number}")
    write_atomically(path, content)
    concerned = {
        "some rows fit no one student in the course, and stay until you remove them": [one.id for one in gone],
        "some students have no email, which Gradescope's autograder needs": [s.id for s in students if not s.email],
    }
    return len(students), losses("Canvas", concerned)


def _earlier(path: Path) -> tuple[Student, ...]:
    if not path.exists():
        return ()
    students, ours = read_roster(path), set(map(heading, _COLUMNS))
    table = read_table(path, lambda headings: 1, "")
    if path.suffix.lower() == ".xlsx" or not set(table.headings) <= ours:
        message = f"only a CSV file with no columns but {', '.join(_COLUMNS)} is updated. Choose another --out."
        raise QuizgenError(message, Place(str(path)))
    return students


def _student(user: User, sections: dict[int, str], earlier: Student | None) -> Student:
    ids = {"canvas": str(user.id), "sis": user.sis_user_id or "", "login": user.login_id or ""}
    student = earlier or Student(ids["sis"] or ids["login"] or user.email or ids["canvas"])
    names = sorted({sections.get(enrollment.course_section_id or 0, "") for enrollment in user.enrollments} - {""})
    return replace(
        student,
        name=user.name,
        email=user.email or student.email,
        ids=student.ids | {kind: value for kind, value in ids.items() if value},
        section=", ".join(names) or student.section,
    )


def _rows(students: Iterable[Student]) -> Iterator[tuple[str, ...]]:
    for one in students:
        ids = (one.ids.get(kind, "") for kind in ("canvas", "sis", "login"))
        factor = "" if one.time_factor == 1 else f"{one.time_factor:g}"
        yield one.id, one.name, one.email, *ids, one.section, one.room, factor, "yes" if one.large_print else ""
