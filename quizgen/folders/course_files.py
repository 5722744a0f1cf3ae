"""Reading a course folder: its course file, its class, its extensions and its tables of scores."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from quizgen.authoring.documents import Document
from quizgen.authoring.exams import Exam
from quizgen.banks import find_file, load_exam, open_document
from quizgen.course import course_file, extensions
from quizgen.course.model import Assignment, Course, ExamDefaults
from quizgen.course.rosters import RosterChange, compare_rosters
from quizgen.course.score_tables import ScoreTable, parse_score_table
from quizgen.errors import Place, QuizgenError
from quizgen.files import read_bytes, write_atomically
from quizgen.releases import storage
from quizgen.releases.model import Student
from quizgen.releases.rosters import Roster, read_roster_file
from quizgen.tables.reading import MAX_TABLE_BYTES

OUTPUT = "output"


@dataclass(frozen=True)
class _KnownClass:
    enrolled: tuple[Student, ...] = ()
    dropped: tuple[Student, ...] = ()


@dataclass(frozen=True)
class CourseFolder:
    path: Path
    document: Document
    course: Course
    roster: Roster
    change: RosterChange
    """Against the class as it last was. Its `students` are the class now."""
    dropped: tuple[Student, ...]
    """All who have left, now or earlier."""

    @property
    def notes(self) -> list[str]:
        """What the instructor should know before trusting `output/`."""
        served = (
            "This folder has been served, and the service keeps its own papers and answers in quizgen-data/. Take "
            "papers and grades from there, or download the course under its Settings and run this command on that."
        )
        return [*self.roster.notes, *([served] if (self.path / "quizgen-data").is_dir() else [])]

    def output_of(self, assignment: Assignment) -> Path:
        return self.path / OUTPUT / assignment.name

    def is_built(self, assignment: Assignment) -> bool:
        return (self.output_of(assignment) / storage.FILE_NAME).is_file()

    @contextmanager
    def blaming(self, assignment: Assignment, *field: str) -> Iterator[None]:
        """Give an error that names no file the assignment's line in the course file."""
        try:
            yield
        except QuizgenError as error:
            place = error.place or self.document.place("assignments", assignment.name, *field)
            raise QuizgenError(error.message, place, command_hint=error.command_hint) from None

    def exam_of(self, assignment: Assignment) -> tuple[Exam, Path]:
        with self.blaming(assignment, "use"):
            path = find_file(assignment.use, [self.path], "exam or poll")
            exam = load_exam(path, [self.path])
            if exam.fields.poll is not None and (assignment.tries or assignment.due or assignment.minutes):
                raise QuizgenError('a poll has no "tries", "due" or "minutes". Its "closes" is the end of class.')
        return exam, path

    def read_extensions(self, course: Course) -> extensions.Extensions:
        """`course` has the exam files' dates and minutes, against which extensions are checked."""
        if not (path := self.path / extensions.FILE_NAME).exists():
            return {}
        everyone = (*self.change.students, *self.dropped)
        return extensions.parse_extensions(read_bytes(path, MAX_TABLE_BYTES), str(path), course, everyone)

    def read_score_tables(self) -> Mapping[str, ScoreTable]:
        """Return the tables that exist, by assignment."""
        return {
            name: parse_score_table(
                read_bytes(path, MAX_TABLE_BYTES),
                str(path),
                self.course,
                assignment,
                self.change.students,
                self.dropped,
            )
            for name, assignment in self.course.assignments.items()
            if assignment.scores and (path := self.path / assignment.scores).exists()
        }

    def save_class(self) -> None:
        known = _KnownClass(self.change.students, self.dropped)
        write_atomically(
            self.path / OUTPUT / storage.CLASS_FILE, TypeAdapter(_KnownClass).dump_json(known, exclude_defaults=True)
        )


def defaults_of(exam: Exam) -> ExamDefaults:
    return ExamDefaults(exam.fields.title, exam.fields.minutes, exam.opens, exam.closes)


def load_course_folder(folder: Path) -> CourseFolder:
    path = folder / course_file.FILE_NAME if folder.is_dir() or not folder.suffix else folder
    if not path.is_file():
        raise QuizgenError('there is no such file. "quizgen init" starts a course folder.', Place(str(path)))
    folder, document = path.parent, open_document(path)
    course = course_file.read_course(document)
    roster, known = read_roster_file(folder / course.roster), _known_class(folder, course)
    everyone = (*known.enrolled, *known.dropped)
    try:
        change = compare_rosters(everyone, {student.id for student in known.dropped}, roster.students, roster.details)
    except QuizgenError as error:
        raise QuizgenError(error.message, Place(str(folder / course.roster))) from None
    enrolled = {student.id for student in change.students}
    dropped = tuple(student for student in everyone if student.id not in enrolled)
    return CourseFolder(folder, document, course, roster, change, dropped)


def _known_class(folder: Path, course: Course) -> _KnownClass:
    """Without its list, as in a course that was downloaded, the class is whoever has a paper."""
    try:
        return TypeAdapter(_KnownClass).validate_json((folder / OUTPUT / storage.CLASS_FILE).read_bytes())
    except (OSError, ValidationError):
        students: dict[str, tuple[Student, bool]] = {}
        for name in course.assignments:
            if (folder / OUTPUT / name / storage.FILE_NAME).is_file():
                release = storage.load_release(folder / OUTPUT / name)
                students = {student.id: (student, False) for student in release.withdrawn} | students
                students |= {student.id: (student, True) for student in release.students}
        enrolled, dropped = (
            [student for student, stays in students.values() if stays is side] for side in (True, False)
        )
        return _KnownClass(tuple(enrolled), tuple(dropped))
