"""Building an exam, and drawing papers for the students who join later."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import select

from quizgen.errors import QuizgenError
from quizgen.releases.model import Release, Sources, Student
from quizgen.releases.sources import refrozen
from quizgen.service.assignments.actions import (
    NewAssignment,
    add_assignment,
    change_roster,
    name_for,
    switch_release,
    times_in,
)
from quizgen.service.assignments.model import Kind, Schedule
from quizgen.service.assignments.reads import get_assignment
from quizgen.service.assignments.releases import load_release, stage_release, students_with_papers
from quizgen.service.assignments.tables import ASSIGNMENTS, RELEASES
from quizgen.service.bank.course_files import bank_of
from quizgen.service.bank.files import Bank
from quizgen.service.builds.archives import NO_FILES, add_to_release, stage_with_files
from quizgen.service.builds.editing import with_schedule
from quizgen.service.context import Service
from quizgen.service.courses.reads import get_course, roster_of
from quizgen.service.courses.tables import COURSES
from quizgen.service.grading.books import with_roster_details
from quizgen.service.jobs.model import BUILDS, Job, Outcome, Run, chore
from quizgen.service.jobs.queue import ensure_job
from quizgen.workflows.build import BuildRequest, create_release


def draw_release(bank: Bank, text: str, request: BuildRequest, file: str = "") -> Release:
    exam = bank.exam(text, file or "exam file")
    if exam.fields.poll is not None:
        raise QuizgenError("This is a poll. Start it under Live polls.")
    if not exam.fields.title.strip():
        raise QuizgenError("Give the exam a title.")
    name = name_for(exam.fields.title)
    # If the text is that of a file in the bank, later edits of that file can be taken over.
    same = (listing.id for listing in bank.listings("exam") if bank.text(listing.id).strip() == text.strip())
    sources = refrozen(Sources(file or next(same, f"{name}.yaml"), "", {}), exam)
    return create_release(exam, name, sources, request)


def schedule_in(release: Release) -> Schedule:
    # The page offers the browser's zone where none is set, and that would move times that are set already.
    zone = release.timezone or ("UTC" if release.opens or release.closes else "")
    times = times_in(release)
    return Schedule(opens=times["opens"], closes=times["closes"], minutes=release.minutes, timezone=zone)


class BuildExam(Job):
    lane = BUILDS
    title = "Building the exam"
    text: str
    students: tuple[Student, ...] = ()
    """Those whom it is for, if not the whole roster. Those that the course lacks are enrolled."""
    versions: int = 0
    targets: tuple[str, ...] = ()
    category: str = ""

    def run(self, run: Run) -> Outcome:
        service, course = run.service, get_course(run.service.database, run.course)
        roster = roster_of(service.database, course)
        chosen = [roster.students.get(student.id, student) for student in self.students]
        students: Sequence[Student] = chosen or list(roster.students.values())
        request = BuildRequest(students, self.versions, targets=self.targets or NO_FILES)
        release = draw_release(bank_of(service, course), self.text, request)
        # Without targets, files are made only if somebody downloads them.
        staged = (stage_with_files if self.targets else stage_release)(service, course, release)
        # Versions without a roster are graded for whoever the response files name.
        is_for_everyone = (
            roster.students.keys() <= {student.id for student in students} if students else not self.versions
        )
        kind: Kind = "exam"
        about = release.name, kind, release.title, release.points, schedule_in(release), self.category
        outcome = Outcome.saying("The exam is built.")
        with run.finishing(outcome) as connection:
            if joining := [student for student in chosen if student.id not in roster.students]:
                change_roster(connection, course, joining)
            new = NewAssignment(run.assignment, *about, is_for_everyone=is_for_everyone)
            add_assignment(connection, course.id, new, staged, run.created)
        return outcome


class FollowRoster(Job):
    """Nobody who has a paper gets another."""

    lane = BUILDS
    title = "Drawing papers for new students"

    def run(self, run: Run) -> Outcome:
        service, database = run.service, run.service.database
        course, assignment = get_course(database, run.course), get_assignment(database, run.assignment)
        roster, holders = roster_of(database, course), students_with_papers(database, assignment.release)
        if roster.students.keys() <= holders:
            is_current = RELEASES.update().where(RELEASES.c.id == assignment.release)
            database.write(is_current.values(roster_version=course.roster_version))
            return Outcome()
        release = with_roster_details(load_release(database, assignment.release), assignment, roster)
        # Those who have left are listed too, or a newcomer with one of their addresses would pass for them.
        everyone = [
            *roster.students.values(),
            *(student for student in roster.dropped.values() if student.id in holders),
        ]
        release = add_to_release(with_schedule(release, assignment), BuildRequest(everyone))
        staged = stage_release(service, course, release)
        with run.finishing(Outcome()) as connection:
            switch_release(connection, assignment, staged, release, service.clock())
        return Outcome()


_BEHIND_THE_ROSTER = (
    select(ASSIGNMENTS.c.course, ASSIGNMENTS.c.id)
    .join_from(ASSIGNMENTS, COURSES)
    .join(RELEASES, RELEASES.c.id == ASSIGNMENTS.c.release)
    .where(ASSIGNMENTS.c.kind == "exam", ASSIGNMENTS.c.is_for_everyone)
    .where(RELEASES.c.roster_version != COURSES.c.roster_version)
    .order_by(ASSIGNMENTS.c.online.desc(), ASSIGNMENTS.c.created.desc())
)


@chore(every=0)
def queue_papers_for_new_students(service: Service) -> None:
    for course, assignment in service.database.rows(_BEHIND_THE_ROSTER):
        ensure_job(service, FollowRoster(), course, assignment)
