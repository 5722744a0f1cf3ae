"""Turning an uploaded file into pages. Decoding happens in a worker process, which a bad file can end without harm."""

from __future__ import annotations

from quizgen.errors import QuizgenError
from quizgen.scanning.uploads import upload_pages
from quizgen.service.db.files import StoredFile, discard_file, read_file
from quizgen.service.jobs.model import Job, Lane, Message, Outcome, Run
from quizgen.service.uploads.page_images import note_uploaded_pages, store_scanned_page

UPLOADS = Lane("uploads", idle_seconds=120, workers=2)


class ConvertUpload(Job):
    """Its outcome has the pages' names, or else says why the file is refused."""

    lane = UPLOADS
    title = "Reading a student's upload"
    is_routine = True
    student: str
    file: StoredFile

    def exclusive_key(self, course: str, assignment: str) -> str:
        return f"{UPLOADS.name} {course} {self.student}"

    def run(self, run: Run) -> Outcome:
        database = run.service.database
        try:
            pages = upload_pages(self.file.name, read_file(database, self.file.id))
            outcome = Outcome(data=[picture.page for picture, _ in pages])
        except QuizgenError as error:
            pages, outcome = [], Outcome(messages=(Message(error.message, "wrong"),))
        for picture, content in pages:
            store_scanned_page(database, run.assignment, picture.page, content)
        with run.finishing(outcome) as connection:
            note_uploaded_pages(connection, run.assignment, self.student, (picture for picture, _ in pages))
            discard_file(connection, self.file.id, run.service.clock())
        return outcome
