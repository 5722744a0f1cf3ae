"""An assignment's imports and corrections, a row each, in the JSON that a release folder's records have."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from sqlalchemy import Connection, Table, select

from quizgen.errors import Place
from quizgen.grading import stored_records
from quizgen.grading.correction import Correction
from quizgen.grading.records import FORMAT, NO_RECORDS, Records, Responses, upload_name
from quizgen.service.assignments.changes import note_change
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.db.engine import Database, upsert
from quizgen.service.errors import Conflict
from quizgen.service.grading.tables import CORRECTIONS, IMPORTS, REGRADES

ONLINE = Responses("the online quiz", "long", ())
"""The first import of every assignment's records. It stands for the submissions, so stored imports count from 2."""
_ONLINE_JSON = json.dumps({"name": ONLINE.name, "source": ONLINE.source, "submissions": []}).encode()
_PLACE = Place("the stored records")


def _contents(database: Database, table: Table, assignment: str) -> list[bytes]:
    query = select(table.c.content).where(table.c.assignment == assignment).order_by(table.c.number)
    return [bytes(row.content) for row in database.rows(query)]


def _parse(assignment: Assignment, imports: Sequence[bytes], corrections: Sequence[bytes]) -> Records:
    head = json.dumps({"format": assignment.records_format, **json.loads(assignment.records_options)})[:-1].encode()
    lists = b",".join([_ONLINE_JSON, *imports]), b",".join(corrections)
    return stored_records.from_json(head + b',"imports":[%b],"corrections":[%b]}' % lists, _PLACE)


def load_records(database: Database, assignment: Assignment) -> Records:
    """Return the imports and the corrections, with the first import empty."""
    return _parse(assignment, *(_contents(database, table, assignment.id) for table in (IMPORTS, CORRECTIONS)))


@lru_cache(maxsize=16)
def load_corrections(database: Database, assignment: Assignment) -> Records:
    """Return the records for a page: the imports have only their names. An `Assignment` holds the records' version."""
    names = select(IMPORTS.c.name).where(IMPORTS.c.assignment == assignment.id).order_by(IMPORTS.c.number)
    imports = [json.dumps({"name": row.name, "source": "", "submissions": []}).encode() for row in database.rows(names)]
    return _parse(assignment, imports, _contents(database, CORRECTIONS, assignment.id))


def upload_names(records: Records) -> list[str]:
    return [upload_name(responses, number) for number, responses in records.uploads.items() if number > 1]


class RecordsChange:
    """What `after` adds to `before`, made ready outside any transaction."""

    def __init__(self, assignment: Assignment, before: Records, after: Records) -> None:
        self._assignment = assignment
        # Rows of an earlier format are written again with the first change, so that all have the same.
        is_current = assignment.records_format == FORMAT
        imports, corrections = (len(before.imports), len(before.corrections)) if is_current else (1, 0)
        added = replace(NO_RECORDS, imports=after.imports[imports:], corrections=after.corrections[corrections:])
        stored = json.loads(stored_records.to_json(added))
        self._imports = [
            {
                "assignment": assignment.id,
                "number": number,
                "name": entry["name"],
                "content": json.dumps(entry).encode(),
            }
            for number, entry in enumerate(stored.get("imports", ()), imports + 1)
        ]
        self._corrections = [
            {"assignment": assignment.id, "number": number, "content": json.dumps(entry).encode()}
            for number, entry in enumerate(stored.get("corrections", ()), corrections + 1)
        ]
        self._undone = after.undone.keys() - before.undone.keys()
        self._columns = {
            "records_format": FORMAT,
            "records_version": assignment.records_version + 1,
            "records_options": json.dumps({"attempts": after.attempts, "column": after.column}),
            "withdrawn": json.dumps(sorted(replace(after, dropped=()).withdrawn)),
        }

    def write(self, connection: Connection) -> str:
        """Store it, unless the records or the release have changed since they were read. Return the change's id."""
        assignment, rows = self._assignment, ASSIGNMENTS.c
        unchanged = rows.records_version == assignment.records_version, rows.release == assignment.release
        change = ASSIGNMENTS.update().where(rows.id == assignment.id, *unchanged)
        if not connection.execute(change.values(self._columns)).rowcount:
            raise Conflict
        upsert(connection, IMPORTS, self._imports, "content")
        upsert(connection, CORRECTIONS, self._corrections, "content")
        if self._undone:
            # A reply that promised points must not stand beside a score that lacks them. Its request waits again.
            replied = REGRADES.update().where(REGRADES.c.assignment == assignment.id)
            connection.execute(
                replied.where(REGRADES.c.correction.in_(self._undone)).values(replied_by="", correction=None)
            )
        return note_change(connection, assignment.id)


def record_corrections(database: Database, assignment: Assignment, corrections: Sequence[Correction]) -> None:
    """Add corrections that were made without the grades, such as a change of rubric."""
    is_current = assignment.records_format == FORMAT
    before = (load_corrections if is_current else load_records)(database, assignment)
    change = RecordsChange(assignment, before, before.with_corrections(corrections))
    with database.writing() as connection:
        change.write(connection)
