"""Reading uploaded scans."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from quizgen.service.assignments.reads import get_assignment
from quizgen.service.assignments.releases import load_release
from quizgen.service.db.files import StoredFile, read_chunks
from quizgen.service.errors import Conflict
from quizgen.service.grading.books import grade_assignment, record_and_finish
from quizgen.service.jobs.model import Job, Lane, Message, Outcome, Run
from quizgen.service.uploads.page_images import store_scanned_page
from quizgen.workflows.scan import with_pages

SCANS = Lane("scans", idle_seconds=0)
_TRIES = 20


class ReadScans(Job):
    lane = SCANS
    title = "Reading the scans"
    files: tuple[StoredFile, ...]

    def run(self, run: Run) -> Outcome:
        from quizgen.scanning.pile import read_pile

        database = run.service.database
        release = load_release(database, get_assignment(database, run.assignment).release)
        with TemporaryDirectory(dir=run.service.settings.scratch) as folder:
            paths = [(Path(folder, str(number)), file.name) for number, file in enumerate(self.files)]
            for (path, _), file in zip(paths, self.files, strict=True):
                with path.open("wb") as copy:
                    copy.writelines(read_chunks(database, file.id))
            pages = list(read_pile(release, paths, partial(store_scanned_page, database, run.assignment)))
        # Assistants may be reviewing earlier pages meanwhile, and that is no reason to read these again.
        for _ in range(_TRIES):
            with suppress(Conflict):
                before = grade_assignment(run.service, run.assignment)
                scanned = with_pages(before.book, pages)
                messages = [Message(fault, "wrong") for fault in scanned.faults]
                messages += [Message(note, "warning") for note in scanned.notes]
                outcome = Outcome(messages=tuple(messages), data=scanned.pages)
                return record_and_finish(run, before, scanned.book, outcome)
        raise Conflict
