"""Releases in the database. A job reads a whole one. A page reads only its outline and the variants that it shows."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from sqlalchemy import Connection, Table, bindparam, select

from quizgen.authoring.exams import Exam
from quizgen.errors import Place
from quizgen.releases import storage
from quizgen.releases.model import Release, Sources
from quizgen.releases.sources import frozen_exam
from quizgen.service.assignments.tables import PAPERS, RELEASES, VARIANTS
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.db import files
from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tokens import new_id
from quizgen.variants.model import Variant

_ROWS_IN_A_TRANSACTION = 100
_PLACE = Place("the stored release")
_BLANK = Release(0, "", "", "", Sources("", "", {}), (), (), {}, {})
_PAPER = select(PAPERS.c.variants).where(
    PAPERS.c.release == bindparam("release"), PAPERS.c.student == bindparam("student")
)
_VARIANTS = select(VARIANTS.c.content).where(
    VARIANTS.c.release == bindparam("release"), VARIANTS.c.id.in_(bindparam("ids", expanding=True))
)


@dataclass(frozen=True, slots=True)
class StoredRelease:
    id: str
    document: str
    archive: str
    """Empty until its targets' files have been made."""
    notes: str
    """What the instructor should know of those files, a line each."""
    roster_version: int
    """The roster that it has papers for."""


def _pack(release: Release) -> bytes:
    """Each piece is a release of its own, so that the migrations of `release.json` also serve for it."""
    return zlib.compress(storage.to_json(release), 3)


def _unpack(content: bytes) -> Release:
    return storage.from_json(zlib.decompress(content), _PLACE)


def pack_variant(variant: Variant) -> bytes:
    return _pack(replace(_BLANK, variants={variant.id: variant}))


def unpack_variant(content: bytes) -> Variant:
    return next(iter(_unpack(content).variants.values()))


def _insert_in_batches(database: Database, table: Table, rows: Iterator[dict[str, object]]) -> None:
    while batch := list(islice(rows, _ROWS_IN_A_TRANSACTION)):
        with database.writing() as connection:
            upsert(connection, table, batch)


def index_release(database: Database, release_id: str, release: Release) -> None:
    """Write the pieces that pages read. The outline comes last, and so shows that the rest is there."""
    variants: Iterator[dict[str, object]] = (
        {"release": release_id, "id": name, "content": pack_variant(variant)}
        for name, variant in release.variants.items()
    )
    papers: Iterator[dict[str, object]] = (
        {"release": release_id, "student": student.id, "variants": " ".join(release.papers[student.paper].variants)}
        for student in (*release.students, *release.withdrawn)
    )
    _insert_in_batches(database, VARIANTS, variants)
    _insert_in_batches(database, PAPERS, papers)
    # A poll has one paper for everyone, and is kept whole.
    shared = {label: replace(paper, variants=()) for label, paper in release.papers.items() if paper.kind != "student"}
    outline = replace(release, variants={}, papers=shared, students=(), withdrawn=(), export_options={})
    content = _pack(release if release.poll else outline)
    database.write(RELEASES.update().where(RELEASES.c.id == release_id).values(outline=content))


def index_missing_releases(database: Database) -> None:
    """Index the releases that a migration brought."""
    query = select(RELEASES.c.id).where(RELEASES.c.outline.is_(None), RELEASES.c.discard_after.is_(None))
    for row in database.rows(query):
        index_release(database, row.id, load_release(database, row.id))


def stage_release(
    service: Service,
    course: Course,
    release: Release,
    archive: bytes = b"",
    notes: Sequence[str] = (),
    *,
    roster_version: int | None = None,
) -> StoredRelease:
    """Store a release that nothing uses yet. It is discarded unless `keep_release` follows.

    Without `roster_version`, it has papers for the course's present roster.
    """
    roster_version = course.roster_version if roster_version is None else roster_version
    database, now = service.database, service.clock()
    document = files.store_file(database, course.id, storage.to_json(release), now)
    zipped = files.store_file(database, course.id, archive, now) if archive else ""
    staged = StoredRelease(new_id(), document, zipped, "\n".join(notes), roster_version)
    about = {"id": staged.id, "document": document, "archive": zipped, "notes": staged.notes}
    database.write(
        RELEASES.insert().values(
            **about, course=course.id, roster_version=roster_version, discard_after=now + files.TEMPORARY_SECONDS
        )
    )
    index_release(database, staged.id, release)
    return staged


def keep_release(connection: Connection, release: StoredRelease) -> None:
    connection.execute(RELEASES.update().where(RELEASES.c.id == release.id).values(discard_after=None))
    for file in (release.document, release.archive):
        files.keep_file(connection, file)


def discard_release(connection: Connection, release: str, now: float) -> None:
    """Let a release go. It stays a while, for the requests that still read it and for undoing."""
    after = now + files.TEMPORARY_SECONDS
    connection.execute(RELEASES.update().where(RELEASES.c.id == release).values(discard_after=after))
    for row in connection.execute(select(RELEASES.c.document, RELEASES.c.archive).where(RELEASES.c.id == release)):
        for file in row:
            files.discard_file(connection, file, after)


def delete_discarded_releases(database: Database, now: float) -> None:
    for row in database.rows(select(RELEASES.c.id).where(RELEASES.c.discard_after < now)):
        some = select(VARIANTS.c.id).where(VARIANTS.c.release == row.id).limit(_ROWS_IN_A_TRANSACTION)
        while database.write(VARIANTS.delete().where(VARIANTS.c.release == row.id, VARIANTS.c.id.in_(some))):
            pass
        database.write(RELEASES.delete().where(RELEASES.c.id == row.id))


def find_release(database: Database, release: str) -> StoredRelease | None:
    columns = (RELEASES.c[name] for name in ("id", "document", "archive", "notes", "roster_version"))
    row = database.row(select(*columns).where(RELEASES.c.id == release))
    return StoredRelease(*row) if row else None


def get_release(database: Database, release: str) -> StoredRelease:
    found = find_release(database, release)
    assert found, "an assignment's release is kept for as long as the assignment"
    return found


def load_release(database: Database, release: str) -> Release:
    return storage.from_json(files.read_file(database, get_release(database, release).document), _PLACE)


@lru_cache(maxsize=64)
def outline_of(database: Database, release: str) -> Release:
    """Return a release without its students, their papers and its variants."""
    return _unpack(database.rows(select(RELEASES.c.outline).where(RELEASES.c.id == release))[0].outline)


@lru_cache(maxsize=16)
def exam_of(database: Database, release: str) -> Exam:
    return frozen_exam(outline_of(database, release))


def variants_by_id(database: Database, release: str, ids: Collection[str]) -> dict[str, Variant]:
    rows = database.rows(_VARIANTS, release=release, ids=list(set(ids)))
    return {name: variant for row in rows for name, variant in _unpack(row.content).variants.items()}


def excerpt_of(database: Database, release: str, ids: Collection[str]) -> Release:
    """Return the outline with these variants."""
    return replace(outline_of(database, release), variants=variants_by_id(database, release, ids))


def has_paper(database: Database, release: str, student: str) -> bool:
    return database.row(_PAPER, release=release, student=student) is not None


@lru_cache(maxsize=64)
def paper_of(database: Database, release: str, student: str) -> list[Variant]:
    """Return a student's variants in printed order. A form and the page that follows it need the same ones."""
    ids = database.rows(_PAPER, release=release, student=student)[0].variants.split()
    variants = variants_by_id(database, release, ids)
    return [variants[name] for name in ids]


def students_with_papers(database: Database, release: str) -> set[str]:
    return {row.student for row in database.rows(select(PAPERS.c.student).where(PAPERS.c.release == release))}


def releases_with_paper_for(database: Database, releases: Collection[str], student: str) -> set[str]:
    query = select(PAPERS.c.release).where(PAPERS.c.release.in_(releases), PAPERS.c.student == student)
    return {row.release for row in database.rows(query)}
