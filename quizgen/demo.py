"""The demo: a short term that ends about today, with the work of a fictional class."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from quizgen.course.course_file import FILE_NAME
from quizgen.course.deadlines import DAY
from quizgen.errors import Place, QuizgenError
from quizgen.files import write_atomically
from quizgen.folders.changes import changing, load_records
from quizgen.folders.course_building import build_course
from quizgen.folders.course_files import CourseFolder, load_course_folder
from quizgen.folders.course_grading import grade_course_folder
from quizgen.folders.grading import grade_folder
from quizgen.folders.scanning import scan_folder
from quizgen.grading.hand_ins import CHECKS, check_submission
from quizgen.grading.records import Responses, Submission
from quizgen.marking.widgets import Essay, Numeric, Pick
from quizgen.polls.targets import TARGETS as POLL_TARGETS
from quizgen.polls.term import ScoringOptions, score_term
from quizgen.releases.model import Release
from quizgen.releases.storage import load_release, locked
from quizgen.scaffold import SAMPLE_COURSE, local_zone
from quizgen.scanning import is_installed
from quizgen.tables.writing import write_csv
from quizgen.targets.registry import TARGETS
from quizgen.templating import render
from quizgen.variants.model import Part
from quizgen.variants.rng import Rng
from quizgen.workflows.grade import graded, grader_for

_ON_PAPER = slice(-4, -1)
"""The students who sit the midterm on paper. The last is absent."""
_TRIES = 3


@dataclass(frozen=True)
class _FictionalStudent:
    id: str

    def chance(self, *about: str) -> Rng:
        return Rng("demo").about(self.id, *about)

    def answer(self, part: Part, occasion: str, *, has_habits: bool = True) -> str:
        """Some mistakes are this student's habits, in every question. Others happen by chance."""
        chance = self.chance(occasion, part.id)
        if isinstance(part.widget, Essay):
            return "Why does the bound not depend on the distribution?"
        is_several = isinstance(part.widget, Pick) and part.widget.many
        wrong = [] if is_several else [slip for slip in part.rule.wrong if len(slip.mistakes) == 1]
        habits = [slip for slip in wrong if self.chance(slip.mistakes[0].rpartition(".")[2]).below(100) < 3]
        if has_habits and habits and chance.below(4):
            slip = habits[0]
        elif wrong and chance.below(100) < 5 + self.chance("skill").below(30):
            slip = wrong[chance.below(len(wrong))]
        else:
            return part.response
        return slip.answer if part.options else part.rule.brief(slip.answer).removeprefix("≈ ")


def run_demo(folder: Path) -> None:
    """Write the course, build it, let the class work, and grade it. A second run keeps the first one's term."""
    _write_course(folder)
    course = load_course_folder(folder)
    for built in build_course(course):
        if built.error:
            raise built.error
    students = [_FictionalStudent(student.id) for student in course.change.students]
    if not (folder / "project.csv").exists():
        for name in ("hw1", "hw2"):
            _do_homework(course, name, students)
        _vote(course, students)
        _sit_midterm(course, students)
        scores = [(student.id, 18 + student.chance("project").below(13)) for student in students]
        write_csv(folder / "project.csv", [("student", "score"), *scores])
    grade_course_folder(load_course_folder(folder), time.time())


def serve_demo(folder: Path, announce: Callable[[str, str], None]) -> None:
    """Host the demo until interrupted. `announce` gets the instructor's link and the first student's."""
    from quizgen.service.assignments.actions import change_settings
    from quizgen.service.assignments.reads import assignments_of
    from quizgen.service.context import Settings
    from quizgen.service.courses.reads import all_courses, personal_links, student_enrollments
    from quizgen.service.jobs.running import run_pending_jobs
    from quizgen.service.server import serve
    from quizgen.service.startup import open_service

    is_new = not (folder / "quizgen-data").exists()
    service = open_service(Settings(folder / "quizgen-data", course_folder=folder))
    run_pending_jobs(service)
    database = service.database
    course = next(course for course in all_courses(database) if course.folder == str(folder.resolve()))
    for assignment in assignments_of(database, course.id):
        if is_new and assignment.name == "midterm":
            change_settings(database, assignment.id, feedback=True)
    first = min(student_enrollments(database, course.id).items())[1]
    token = personal_links(database, course.id)[first.id]
    serve(service, "127.0.0.1", 0, lambda link: announce(link, f"{link.rpartition('/')[0]}/{token}"))


def _write_course(folder: Path) -> None:
    def day(offset: int) -> date:
        return date.today() + timedelta(offset)

    text = render("demo/course.yaml", zone=local_zone(), day=day, targets=TARGETS, poll_targets=POLL_TARGETS)
    if (folder / FILE_NAME).is_file() and (folder / FILE_NAME).read_bytes().startswith(text.splitlines()[0].encode()):
        return
    for name in (FILE_NAME, "roster.csv", "project.csv", "answers.csv", "output"):
        if (folder / name).exists():
            raise QuizgenError("this is there already. Choose an empty or a new folder.", Place(str(folder / name)))
    write_atomically(folder / FILE_NAME, text.encode())
    write_atomically(folder / "roster.csv", (SAMPLE_COURSE / "roster.csv").read_bytes())


def _checks(release: Release, student: _FictionalStudent, name: str) -> Iterator[Submission]:
    """One student in five is a day or two late, and each tries again after two wrong answers in three."""
    assert release.due
    lateness = student.chance(name, "late").below(10) - 7
    start = release.due.timestamp() + (lateness - 0.5 if lateness > 0 else -2.3) * DAY
    for position, variant in enumerate(release.variants_on(student.id)):
        right, answers = {part.id: part.response for part in variant.parts}, dict[str, str]()
        for number in range(_TRIES):
            occasion, before = f"{name} {variant.slot} {number}", answers
            answers = {
                part.id: right[part.id]
                if before.get(part.id) == right[part.id]
                else student.answer(part, occasion, has_habits=not number)
                for part in variant.parts
            }
            if answers != before:
                yield check_submission(student.id, variant, answers, start + 600 * position + 120 * number)
            if answers == right or not student.chance(occasion, "again").below(3):
                break


def _do_homework(course: CourseFolder, name: str, students: list[_FictionalStudent]) -> None:
    output = course.output_of(course.course.assignments[name])
    release = load_release(output)
    checks = Responses(
        "homework checks", CHECKS, tuple(check for student in students for check in _checks(release, student, name))
    )
    with locked(output), changing(output) as change:
        change.put_grades(graded(grader_for(release), load_records(output).with_responses(checks)))


def _answer_rows(release: Release, students: list[_FictionalStudent]) -> list[tuple[str, ...]]:
    return [
        (student.id, variant.slot, part.id, student.answer(part, f"{release.title} {variant.slot}"))
        for student in students
        for variant in release.variants_on("A" if release.poll else student.id)
        for part in variant.parts
    ]


def _vote(course: CourseFolder, students: list[_FictionalStudent]) -> None:
    output = course.output_of(course.course.assignments["lecture16"])
    release = load_release(output)
    assert release.closes
    in_class = (release.closes - timedelta(minutes=20)).isoformat()
    rows = [(*row, in_class) for row in _answer_rows(release, students[:-2])]
    write_csv(output / "results.csv", [("student", "question", "part", "answer", "time"), *rows])
    score_term(ScoringOptions([str(output)], course.path / course.course.roster))


def _sit_midterm(course: CourseFolder, students: list[_FictionalStudent]) -> None:
    """With the scan extra, a few sit it on paper. The second student gives one answer that needs a person."""
    output = course.output_of(course.course.assignments["midterm"])
    release, on_paper = load_release(output), students[_ON_PAPER] if is_installed() else []
    rows = _answer_rows(release, [student for student in students[:-1] if student not in on_paper])
    numeric = (
        (variant.slot, part.id)
        for variant in release.variants_on(students[1].id)
        for part in variant.parts
        if isinstance(part.widget, Numeric)
    )
    unsure = students[1].id, *next(numeric)
    rows = [(*unsure, "somewhere between 100 and 200") if row[:3] == unsure else row for row in rows]
    write_csv(course.path / "answers.csv", [("student", "question", "part", "answer"), *rows])
    grade_folder(output, [course.path / "answers.csv"])
    if on_paper:
        from quizgen.scanning.simulator.piles import simulate

        simulate(output, [student.id for student in on_paper], course.path / "scans", photos=1 / len(on_paper))
        scan_folder(output, [course.path / "scans"])
