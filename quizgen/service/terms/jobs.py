"""Applying a course's files, downloading its folder, and copying it for another term."""

from __future__ import annotations

import tempfile
from dataclasses import replace
from pathlib import Path

from quizgen.course import course_file
from quizgen.course.model import shift_dates
from quizgen.errors import QuizgenError
from quizgen.files import Folder
from quizgen.service.assignments.actions import name_for
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.bank.course_files import append_files, bank_of, check_path, latest_file, served_folder
from quizgen.service.bank.files import Bank
from quizgen.service.builds.download_jobs import offer_file
from quizgen.service.context import Service
from quizgen.service.courses.actions import add_course, add_staff, grant
from quizgen.service.courses.model import Course, Role
from quizgen.service.courses.reads import get_course
from quizgen.service.db.files import StoredFile, Upload, read_file
from quizgen.service.jobs.model import BUILDS, Job, Outcome, Preview, PreviewedJob, Run
from quizgen.service.jobs.queue import add_job, ensure_job
from quizgen.service.terms.adopting import Outputs, no_outputs
from quizgen.service.terms.applying import draw_assignment, write_plan
from quizgen.service.terms.exporting import course_folder, question_files, written_course
from quizgen.service.terms.folder_files import describing_files, files_in_zip, outputs_in_folder, outputs_in_zip
from quizgen.service.terms.planning import Plan, Planner
from quizgen.targets.output import zipped


class ApplyCourse(PreviewedJob):
    """Applies an uploaded folder, a course file that was edited as text, or else the folder that is being served."""

    lane = BUILDS
    title = "Applying the course's files"
    role = Role.INSTRUCTOR
    archive: StoredFile | None = None
    text: str = ""
    base: str = ""
    """What `text` was before it was edited."""
    is_first: bool = False
    """An empty course has nothing to lose, so nobody is asked."""

    def _files(self, run: Run, course: Course) -> dict[str, bytes]:
        if self.archive:
            if served_folder(run.service, course):
                raise QuizgenError("This course is served from a folder. Put the files into that folder instead.")
            return files_in_zip(Upload(self.archive.name, read_file(run.service.database, self.archive.id)))
        if self.text:
            return {course_file.FILE_NAME: self.text.encode()}
        folder = served_folder(run.service, course)
        if not (files := describing_files(folder) if folder else {}):
            raise QuizgenError(f"The service was not started in a folder with a {course_file.FILE_NAME}.")
        return files

    def _outputs(self, run: Run, course: Course) -> Outputs:
        if self.archive:
            return outputs_in_zip(Upload(self.archive.name, read_file(run.service.database, self.archive.id)))
        return outputs_in_folder(folder) if (folder := served_folder(run.service, course)) else no_outputs

    def _plan(self, run: Run, course: Course, files: dict[str, bytes], scratch: Path) -> Plan:
        database = run.service.database
        for path, content in files.items() if self.archive else ():
            check_path(path)
            Folder(scratch)[path] = content
        bank = Bank([*[scratch] * bool(self.archive), *bank_of(run.service, course).folders])
        base = self.base.encode() if self.text else latest_file(database, course.id, course_file.FILE_NAME)
        plan = Planner(database, course, bank, files).plan(base)
        for path, content in files.items() if self.archive else ():
            if latest_file(database, course.id, path) not in (None, content):
                plan.rows.append((path, "an earlier version, which is kept", "the uploaded one"))
        return plan

    def run(self, run: Run) -> Outcome:
        service, course = run.service, get_course(run.service.database, run.course)
        files = self._files(run, course)
        with tempfile.TemporaryDirectory() as scratch:
            plan = self._plan(run, course, files, Path(scratch))
            preview = Preview(
                title="Apply these changes to the course",
                notes=tuple(plan.notes),
                columns=("What", "Now", "Afterwards"),
                rows=tuple(plan.rows),
            )
            is_asked = (plan.rows or plan.notes) and not self.is_first
            if is_asked and (unconfirmed := self.needs_confirming(preview)):
                return unconfirmed
            drawn, outputs = [], self._outputs(run, course)
            for done, name in enumerate(plan.added):
                run.report("Assignments", done, len(plan.added))
                drawn.append(draw_assignment(service, course, plan, name, outputs))
        outcome = Outcome.saying("The changes are applied." if plan.rows or plan.notes else "That changes nothing.")
        with run.finishing(outcome) as connection:
            if not self.text:
                append_files(connection, course.id, files, run.who, service.clock())
            write_plan(connection, course, plan, drawn, run.created)
        return outcome


def apply_folder_to_empty_course(service: Service, course: Course, folder: Path) -> None:
    is_empty = not (course.roster_version or assignments_of(service.database, course.id))
    if is_empty and (folder / course_file.FILE_NAME).is_file():
        ensure_job(service, ApplyCourse(is_first=True), course.id)


class MakeCourseZip(Job):
    lane = BUILDS
    title = "Writing the course's folder"

    def run(self, run: Run) -> Outcome:
        course = get_course(run.service.database, run.course)
        return offer_file(run, f"{name_for(course.title)}.zip", zipped(course_folder(run.service, course)))


class CopyCourse(Job):
    """The copy has the questions, the assignments and the rules. It has new papers, and nobody but who asked for it."""

    lane = BUILDS
    title = "Copying the course"
    copy_id: str
    copy_title: str
    days: int
    user: str
    email: str

    def run(self, run: Run) -> Outcome:
        service, course = run.service, get_course(run.service.database, run.course)
        rules, exams = written_course(service, course)
        text = course_file.course_to_yaml(replace(shift_dates(rules, self.days), title=self.copy_title))
        files, now = question_files(service, course) | exams, service.clock()
        outcome = Outcome.saying("This is the copy. Its assignments appear in a moment. Then give it a roster.")
        with run.finishing(outcome) as connection:
            add_course(connection, self.copy_id, self.copy_title, course.timezone, now)
            grant(connection, self.user, add_staff(connection, self.copy_id, Role.INSTRUCTOR, run.who, self.email))
            append_files(connection, self.copy_id, files, run.who, now)
            add_job(connection, ApplyCourse(text=text, is_first=True), self.copy_id, "", now)
        return outcome
