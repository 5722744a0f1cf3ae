"""Exams in the database. Each holds what a release folder does, and a schedule."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from functools import cached_property, lru_cache

from sqlalchemy import Connection, bindparam, select

from quizgen.authoring.exams import Exam
from quizgen.errors import Place, QuizgenError
from quizgen.grading import stored_records
from quizgen.grading.pictures import Pages
from quizgen.grading.records import NO_RECORDS, Records, Responses
from quizgen.releases import storage
from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam
from quizgen.service.attempts import Attempt, Schedule, add_links, attempts_at
from quizgen.service.builds import Bundle
from quizgen.service.database import Database, Record, put
from quizgen.service.tables import DOCUMENTS, EXAMS
from quizgen.workflows.grade import grader_for

ONLINE = Responses("the online quiz", "long", ())
"""Always the first import of the records. It is stored empty, and filled from the saved answers for grading."""
_RELEASES_IN_MEMORY = 8
_BY_ID = select(EXAMS).where(EXAMS.c.id == bindparam("exam"))


class Conflict(QuizgenError):
    def __init__(self) -> None:
        super().__init__("Somebody else changed this exam at the same moment. Nothing was recorded: try again.")


@dataclass(frozen=True, slots=True)
class StoredExam:
    id: str
    title: str
    created: float
    edition: int
    revision: int
    schedule: Schedule


class Loaded:
    """A release, with what is worth keeping between requests."""

    def __init__(self, release: Release) -> None:
        self.release, self.grader = release, grader_for(release)
        self.students = {student.id: student for student in release.students}

    @cached_property
    def exam(self) -> Exam:
        return frozen_exam(self.release)


def _stored(row: Record) -> StoredExam:
    schedule = Schedule(**{field.name: getattr(row, field.name) for field in fields(Schedule)})
    return StoredExam(row.id, row.title.strip() or "Untitled exam", row.created, row.edition, row.revision, schedule)


def _described(release: Release) -> dict[str, object]:
    """Return the columns that repeat what a release says. The schedule may have been set apart from it."""
    opens, closes = (moment.timestamp() if moment else None for moment in (release.opens, release.closes))
    return {"title": release.title, "minutes": release.minutes, "opens": opens, "closes": closes}


class Exams:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded = lru_cache(_RELEASES_IN_MEMORY)(self._load)
        self._loading = threading.Lock()

    def all(self) -> list[StoredExam]:
        return [_stored(row) for row in self._database.rows(select(EXAMS).order_by(EXAMS.c.created.desc()))]

    def find(self, exam: str) -> StoredExam | None:
        row = self._database.row(_BY_ID, exam=exam)
        return _stored(row) if row else None

    def document(self, exam: str, name: str) -> bytes:
        query = select(DOCUMENTS.c.content).where(DOCUMENTS.c.exam == exam, DOCUMENTS.c.name == name)
        return bytes(self._database.rows(query)[0].content)

    def pages(self, exam: str) -> Pages:
        """Return the reader of an exam's scanned pages."""

        def page(name: str) -> bytes:
            own = DOCUMENTS.c.exam == exam, DOCUMENTS.c.name == f"pages/{name}"
            row = self._database.row(select(DOCUMENTS.c.content).where(*own))
            return bytes(row.content) if row else b""

        return page

    def _load(self, exam: str, _edition: int) -> Loaded:
        return Loaded(storage.from_json(self.document(exam, "release"), Place(f"exam {exam}")))

    def loaded(self, exam: StoredExam) -> Loaded:
        # When a quiz opens, the whole class asks at once. One request reads the release, and the others wait for it.
        with self._loading:
            return self._loaded(exam.id, exam.edition)

    def links(self, exam: StoredExam) -> dict[str, Attempt]:
        """Return each student's link and attempt. A withdrawn student's are kept, but are not among these."""
        students = self.loaded(exam).students
        return {student: one for student, one in attempts_at(self._database, exam.id).items() if student in students}

    def records(self, exam: StoredExam) -> Records:
        return stored_records.from_json(self.document(exam.id, "records"), Place(f"exam {exam.id}"))

    def add(self, bundle: Bundle, now: float) -> str:
        release, exam = bundle.release, secrets.token_hex(4)
        # The page offers the browser's zone where none is set, and that would move times that are set already.
        zone = release.timezone or ("UTC" if release.opens or release.closes else "")
        schedule = asdict(Schedule(timezone=zone)) | _described(release)
        with self._database.writing() as connection:
            row = {"id": exam, "created": now, "edition": 0, "revision": 0} | schedule
            connection.execute(EXAMS.insert().values(row))
            _put(connection, exam, bundle, NO_RECORDS.with_responses(ONLINE))
        return exam

    def change(
        self,
        exam: StoredExam,
        *,
        bundle: Bundle | None = None,
        records: Records | None = None,
        also: Callable[[Connection], None] | None = None,
    ) -> None:
        """Store what was worked out from this revision, unless it has been overtaken. `also` joins the transaction."""
        unchanged = EXAMS.update().where(EXAMS.c.id == exam.id, EXAMS.c.revision == exam.revision)
        old, new = (_described(one) for one in (self.loaded(exam).release, bundle.release)) if bundle else ({}, {})
        described = {name: value for name, value in new.items() if value != old[name]}
        with self._database.writing() as connection:
            counted = unchanged.values(revision=exam.revision + 1, edition=exam.edition + (bundle is not None))
            counted = counted.values(described)
            if not connection.execute(counted).rowcount:
                raise Conflict
            _put(connection, exam.id, bundle, records)
            if also:
                also(connection)

    def reschedule(self, exam: StoredExam, **values: object) -> None:
        self._database.write(EXAMS.update().where(EXAMS.c.id == exam.id).values(values))

    def delete(self, exam: StoredExam) -> None:
        self._database.write(EXAMS.delete().where(EXAMS.c.id == exam.id))


def _put(connection: Connection, exam: str, bundle: Bundle | None, records: Records | None) -> None:
    documents = {} if records is None else {"records": stored_records.to_json(records)}
    if bundle:
        notes = "\n".join(bundle.notes).encode()
        documents |= {"release": storage.to_json(bundle.release), "files": bundle.files, "notes": notes}
        add_links(connection, exam, bundle.release.students)
    rows = [{"exam": exam, "name": name, "content": content} for name, content in documents.items()]
    put(connection, DOCUMENTS, rows, "content")
