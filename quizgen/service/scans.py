"""Uploaded scans, read in the background. Progress is kept in the database, so any copy of the service can show it."""

from __future__ import annotations

import logging
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from quizgen.errors import QuizgenError
from quizgen.scanning.outcomes import PageRead, Skipped
from quizgen.service.builds import Upload
from quizgen.service.database import Database, put
from quizgen.service.exams import Conflict, Exams, StoredExam
from quizgen.service.gradebooks import Gradebooks
from quizgen.service.tables import DOCUMENTS
from quizgen.workflows.scan import Scanned, check_can_scan, with_pages

SILENT_SECONDS = 180
"""An exam's uploads are taken to have been interrupted once none of them has moved for so long."""
_PAGES_BETWEEN_REPORTS = 4
_TRIES = 10
_PREFIX = "scans/"


@dataclass(frozen=True, slots=True)
class Job:
    files: tuple[str, ...]
    began: float
    moved: float
    done: int = 0
    total: int = 0
    has_ended: bool = False
    pages: int = 0
    notes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()


_JSON = TypeAdapter(Job)


class Scans:
    def __init__(self, database: Database, exams: Exams, gradebooks: Gradebooks, clock: Callable[[], float]) -> None:
        self._database, self._exams, self._gradebooks, self._clock = database, exams, gradebooks, clock
        # One upload uses every core, so the next waits its turn.
        self._queue = ThreadPoolExecutor(1)

    def jobs(self, exam: str) -> list[Job]:
        """Return an exam's uploads, newest first."""
        query = select(DOCUMENTS.c.content).where(DOCUMENTS.c.exam == exam, DOCUMENTS.c.name.startswith(_PREFIX))
        jobs = [_JSON.validate_json(bytes(row.content)) for row in self._database.rows(query)]
        if all(self._clock() - job.moved > SILENT_SECONDS for job in jobs):
            stopped = ("Reading was interrupted, and nothing was recorded. Upload these files again.",)
            jobs = [job if job.has_ended else replace(job, has_ended=True, faults=stopped) for job in jobs]
        return sorted(jobs, key=lambda job: -job.began)

    def start(self, exam: StoredExam, files: Sequence[Upload]) -> None:
        check_can_scan(self._exams.loaded(exam).release)
        folder, name = TemporaryDirectory(prefix="quizgen-scans-"), _PREFIX + secrets.token_hex(8)
        for number, file in enumerate(files):
            Path(folder.name, str(number)).write_bytes(file.data)
        job = Job(tuple(file.name for file in files), self._clock(), self._clock())
        self._report(exam, name, job)
        self._queue.submit(self._run, exam, name, job, folder)

    def _store(self, exam: StoredExam, name: str, content: bytes) -> None:
        with self._database.writing() as connection:
            put(connection, DOCUMENTS, [{"exam": exam.id, "name": name, "content": content}], "content")

    def _report(self, exam: StoredExam, name: str, job: Job) -> None:
        self._store(exam, name, _JSON.dump_json(replace(job, moved=self._clock())))

    def _run(self, exam: StoredExam, name: str, job: Job, folder: TemporaryDirectory[str]) -> None:
        from quizgen.scanning.pile import read_pile

        def keep(image: str, content: bytes) -> None:
            self._store(exam, f"pages/{image}", content)

        def progress(done: int, total: int) -> None:
            if done % _PAGES_BETWEEN_REPORTS == 1 or done == total:
                self._report(exam, name, replace(job, done=done, total=total))

        try:
            with folder:
                files = [(Path(folder.name, str(number)), file) for number, file in enumerate(job.files)]
                outcomes = list(read_pile(self._exams.loaded(exam).release, files, keep, progress))
            scanned = self._record(exam.id, outcomes)
            ended = replace(job, pages=scanned.pages, notes=scanned.notes, faults=scanned.faults)
        except QuizgenError as error:
            ended = replace(job, faults=(str(error),))
        except Exception:
            logging.getLogger("quizgen").exception("Reading scans failed")
            ended = replace(job, faults=("Reading failed, and nothing was recorded. The service's log says why.",))
        # The exam may have been deleted meanwhile.
        with suppress(SQLAlchemyError):
            self._report(exam, name, replace(ended, has_ended=True))

    def _record(self, exam: str, outcomes: Sequence[PageRead | Skipped]) -> Scanned:
        """Assistants may be reviewing earlier pages, and their decisions do not depend on these."""
        for _ in range(_TRIES):
            if (stored := self._exams.find(exam)) is None:
                break
            with suppress(Conflict):
                scanned = with_pages(self._gradebooks.of(stored, self._clock()), outcomes)
                self._gradebooks.keep(stored, scanned.book.records)
                return scanned
        raise Conflict
