"""An assignment's downloads. They are made from the facts, and so never lag behind."""

from __future__ import annotations

from quizgen.errors import QuizgenError
from quizgen.folders.changes import RECORDS
from quizgen.grading import stored_records
from quizgen.releases import storage
from quizgen.service.assignments.actions import switch_release
from quizgen.service.assignments.releases import get_release, load_release
from quizgen.service.builds.archives import add_to_archive, add_to_release, stage_with_files
from quizgen.service.builds.editing import with_schedule
from quizgen.service.db.files import StoredFile, read_file, store_file
from quizgen.service.grading.books import grade_assignment
from quizgen.service.jobs.model import BUILDS, MARKING, Job, Outcome, Run
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.targets.output import zipped
from quizgen.workflows.build import BuildRequest
from quizgen.workflows.grade import grade_files, grade_sheets


def offer_file(run: Run, name: str, content: bytes) -> Outcome:
    return Outcome(file=StoredFile(name, store_file(run.service.database, run.course, content, run.service.clock())))


class MakeSheet(Job):
    lane = MARKING
    title = "Making the sheet"
    name: str

    def run(self, run: Run) -> Outcome:
        book = grade_assignment(run.service, run.assignment).book
        if (content := grade_sheets(book).get(self.name)) is None:
            raise QuizgenError("There is no such file.")
        return offer_file(run, f"{book.release.name}-{self.name}", content)


class MakeReport(Job):
    lane = MARKING
    title = "Making the class report"

    def run(self, run: Run) -> Outcome:
        from quizgen.grading.report import report_page  # It needs numpy, which the server should not have to load.

        book = grade_assignment(run.service, run.assignment).book
        return offer_file(run, f"{book.release.name}-report.html", report_page(book.release, book.grades).encode())


class MakeGradesZip(Job):
    lane = BUILDS
    title = "Writing the grades and feedback pages"

    def run(self, run: Run) -> Outcome:
        book = grade_assignment(run.service, run.assignment).book
        files = dict(grade_files(book, scanned_pages(run.service.database, run.assignment)))
        return offer_file(run, f"{book.release.name}-grades.zip", zipped(files))


class MakeReleaseZip(Job):
    """If the dates or the roster have moved on, it stores a release with them, since scans must match the print."""

    lane = BUILDS
    title = "Making the files"

    def run(self, run: Run) -> Outcome:
        service, database = run.service, run.service.database
        graded = grade_assignment(service, run.assignment)
        release = with_schedule(graded.book.release, graded.assignment)
        stored = get_release(database, graded.assignment.release)
        if not stored.archive or release != load_release(database, stored.id):
            release = add_to_release(release, BuildRequest())
            stored = stage_with_files(service, graded.course, release, stored.roster_version)
            with database.writing() as connection:
                switch_release(connection, graded.assignment, stored, release, service.clock())
        files = {storage.FILE_NAME: storage.to_json(release), RECORDS: stored_records.to_json(graded.book.records)}
        return offer_file(
            run, f"{release.name}-release.zip", add_to_archive(read_file(database, stored.archive), files)
        )
