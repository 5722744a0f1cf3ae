"""Asking for runs, storing them and reading them. A stored run never changes."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, func, select

from quizgen.marking.marks import Mark
from quizgen.marking.programs import ProgramRule, ProgramRun, RunReport
from quizgen.marking.rules import Rule
from quizgen.service.assignments.changes import note_change
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.db.engine import Database, upsert
from quizgen.service.programs.tables import PROGRAM_RUNS
from quizgen.workflows.programs import RunRequest

RETRY_SECONDS = 300
"""How long a program waits after the sandbox has failed to start for it."""
_ROWS_AT_A_TIME = 100
_ROWS = PROGRAM_RUNS.c


class WaitingStudent(NamedTuple):
    course: str
    assignment: str
    student: str


_REQUEST_JSON, _RUN_JSON = TypeAdapter(RunRequest), TypeAdapter(ProgramRun)
_last_loaded: dict[tuple[Database, str], dict[str, ProgramRun]] = {}
"""The marks are updated after every few runs, and each update then reads only the new ones."""


def _ids(database: Database, assignment: str, *conditions: ColumnElement[bool]) -> set[str]:
    return {row.id for row in database.rows(select(_ROWS.id).where(_ROWS.assignment == assignment, *conditions))}


def request_runs(database: Database, assignment: str, requests: Mapping[str, RunRequest], now: float) -> None:
    """Ask for those of these runs, by their ids, that nobody has asked for yet."""
    among = [_ROWS.id.in_(requests)] if len(requests) <= _ROWS_AT_A_TIME else []
    known = _ids(database, assignment, *among) if requests else set()
    rows = [
        {"assignment": assignment, "id": name, "student": request.student, "due": now, "content": b"", "problem": ""}
        | {"request": zlib.compress(_REQUEST_JSON.dump_json(request), 1)}
        for name, request in requests.items()
        if name not in known
    ]
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        with database.writing() as connection:
            upsert(connection, PROGRAM_RUNS, rows[start : start + _ROWS_AT_A_TIME])


def waiting_students(database: Database, now: float) -> list[WaitingStudent]:
    """Return whoever has a program to run, starting with the one who has waited longest."""
    who = ASSIGNMENTS.c.course, _ROWS.assignment, _ROWS.student
    query = select(*who).join_from(PROGRAM_RUNS, ASSIGNMENTS).where(_ROWS.due <= now)
    return [WaitingStudent(*row) for row in database.rows(query.group_by(*who).order_by(func.min(_ROWS.due)))]


def next_request(database: Database, assignment: str, student: str, now: float) -> RunRequest | None:
    query = select(_ROWS.request).where(_ROWS.assignment == assignment, _ROWS.student == student, _ROWS.due <= now)
    row = database.row(query.order_by(_ROWS.due).limit(1))
    return _REQUEST_JSON.validate_json(zlib.decompress(row.request)) if row else None


def _packed(run: ProgramRun) -> bytes:
    return zlib.compress(_RUN_JSON.dump_json(run, exclude_defaults=True), 1)


def add_runs(connection: Connection, assignment: str, runs: Mapping[str, ProgramRun]) -> None:
    """Take over runs that were made elsewhere, so that their marks stay."""
    made = {"assignment": assignment, "student": "", "request": b"", "problem": "", "due": None}
    upsert(connection, PROGRAM_RUNS, [made | {"id": name, "content": _packed(run)} for name, run in runs.items()])


def store_run(connection: Connection, assignment: str, request: RunRequest, run: ProgramRun) -> None:
    own = PROGRAM_RUNS.update().where(_ROWS.assignment == assignment, _ROWS.id == request.id, _ROWS.due.is_not(None))
    if connection.execute(own.values(content=_packed(run), request=b"", problem="", due=None)).rowcount:
        note_change(connection, assignment, request.student)


def postpone_run(connection: Connection, assignment: str, request: RunRequest, problem: str, now: float) -> None:
    own = PROGRAM_RUNS.update().where(_ROWS.assignment == assignment, _ROWS.id == request.id, _ROWS.due.is_not(None))
    if connection.execute(own.where(_ROWS.problem != problem).values(problem=problem)).rowcount:
        note_change(connection, assignment)
    connection.execute(own.values(due=now + RETRY_SECONDS))


def sandbox_problems(database: Database, assignment: str) -> list[str]:
    query = select(_ROWS.problem).where(_ROWS.assignment == assignment, _ROWS.problem != "")
    return [row.problem for row in database.rows(query.distinct())]


def find_runs(database: Database, assignment: str, ids: Iterable[str]) -> dict[str, ProgramRun]:
    """Return those of these runs that have been made."""
    wanted, runs = list(ids), {}
    query = select(_ROWS.id, _ROWS.content).where(_ROWS.assignment == assignment, _ROWS.due.is_(None))
    for start in range(0, len(wanted), _ROWS_AT_A_TIME):
        for row in database.rows(query.where(_ROWS.id.in_(wanted[start : start + _ROWS_AT_A_TIME]))):
            runs[row.id] = _RUN_JSON.validate_json(zlib.decompress(row.content))
    return runs


def judge_stored_run(database: Database, assignment: str, rule: Rule, program: str) -> tuple[Mark, RunReport] | None:
    """Return what a program's cases earned, and how they went. Nothing for other answers, or before the run."""
    if isinstance(rule, ProgramRule):
        for run in find_runs(database, assignment, [rule.task.run_id(program)]).values():
            return rule.judge_run(run), rule.report(run)
    return None


def load_runs(database: Database, assignment: str) -> dict[str, ProgramRun]:
    known = _last_loaded.get((database, assignment), {})
    runs = known | find_runs(database, assignment, _ids(database, assignment, _ROWS.due.is_(None)) - known.keys())
    _last_loaded.clear()
    _last_loaded[database, assignment] = runs
    return runs
