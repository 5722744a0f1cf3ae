"""Adding jobs to the queue, looking at them, and handing them to workers."""

from __future__ import annotations

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, exists, select

from quizgen.service.context import Service
from quizgen.service.db.engine import Database, Record, lock
from quizgen.service.db.tokens import new_token
from quizgen.service.jobs.model import Job, Lane, Origin, Outcome, QueuedJob
from quizgen.service.jobs.tables import JOBS

LEASE_SECONDS = 15
MAX_TRIES = 3
PAUSE_AFTER_FAILURE_SECONDS = 300
INTERRUPTED = f"This was cut off {MAX_TRIES} times, and nothing of it was recorded. The service's log may say why."
_ROWS = JOBS.c
_IS_PENDING = (_ROWS.state == "queued") | (_ROWS.state == "running")
_OTHERS = JOBS.alias().c
_IS_BLOCKED = exists().where(
    _OTHERS.state == "running", _OTHERS.exclusive_key == _ROWS.exclusive_key, _OTHERS.lease_until >= bindparam("now")
)
_NEXT = (
    select(_ROWS.id, _ROWS.tries)
    .where(_IS_PENDING, _ROWS.lane == bindparam("lane"), _ROWS.lease_until < bindparam("now"), ~_IS_BLOCKED)
    .order_by(_ROWS.is_urgent.desc(), _ROWS.created)
    .limit(1)
)


class Lease(NamedTuple):
    job: str
    token: str

    @property
    def is_held(self) -> ColumnElement[bool]:
        return (_ROWS.id == self.job) & (_ROWS.lease == self.token) & (_ROWS.state == "running")


class Requester(NamedTuple):
    """The person who waits for a job."""

    name: str
    enrollment: str
    origin: Origin


def add_job(
    connection: Connection, job: Job, course: str, assignment: str, now: float, requester: Requester | None = None
) -> str:
    row = {"id": new_token(), "course": course, "assignment": assignment, "kind": type(job).__name__}
    name, enrollment, origin = requester or Requester("quizgen", "", Origin())
    connection.execute(
        JOBS.insert().values(
            **row,
            lane=job.lane.name,
            input=job.model_dump_json(),
            who=name,
            enrollment=enrollment,
            origin=origin.model_dump_json(),
            exclusive_key=job.exclusive_key(course, assignment),
            is_urgent=requester is not None,
            created=now,
            state="queued",
            **dict.fromkeys(("lease", "step", "outcome", "error"), ""),
            **dict.fromkeys(("lease_until", "tries", "done", "total"), 0),
        )
    )
    return row["id"]


def start_job(service: Service, job: Job, course: str, assignment: str = "", requester: Requester | None = None) -> str:
    with service.database.writing() as connection:
        return add_job(connection, job, course, assignment, service.clock(), requester)


def ensure_job(service: Service, job: Job, course: str, assignment: str = "") -> None:
    """Queue a job unless the same one is pending, or has just failed."""
    same = select(_ROWS.id).where(
        _ROWS.assignment == assignment,
        _ROWS.kind == type(job).__name__,
        _ROWS.course == course,
        _ROWS.input == job.model_dump_json(),
        _IS_PENDING | ((_ROWS.state == "failed") & (_ROWS.created > service.clock() - PAUSE_AFTER_FAILURE_SECONDS)),
    )
    if service.database.row(same) is None:
        start_job(service, job, course, assignment)


def _queued_job(row: Record) -> QueuedJob:
    return QueuedJob(
        row.id,
        row.course,
        row.assignment,
        Job.kinds[row.kind].model_validate_json(row.input),
        row.who,
        row.enrollment,
        row.created,
        row.state,
        row.tries,
        row.step,
        row.done,
        row.total,
        Outcome.model_validate_json(row.outcome or "{}"),
        row.error,
        Origin.model_validate_json(row.origin),
    )


def find_job(database: Database, job: str) -> QueuedJob | None:
    row = database.row(select(JOBS).where(_ROWS.id == job))
    return _queued_job(row) if row else None


def jobs_of_kind(database: Database, assignment: str, kind: type[Job]) -> list[QueuedJob]:
    """Return the newest first."""
    query = select(JOBS).where(_ROWS.assignment == assignment, _ROWS.kind == kind.__name__)
    return [_queued_job(row) for row in database.rows(query.order_by(_ROWS.created.desc()))]


def latest_jobs(database: Database, like: Job, course: str, assignment: str = "") -> list[QueuedJob]:
    """Return the last few jobs that have this one's kind and exclusive key, pending ones first."""
    query = select(JOBS).where(
        _ROWS.assignment == assignment,
        _ROWS.kind == type(like).__name__,
        _ROWS.exclusive_key == like.exclusive_key(course, assignment),
    )
    return [
        _queued_job(row) for row in database.rows(query.order_by(_IS_PENDING.desc(), _ROWS.created.desc()).limit(5))
    ]


def busy_keys(service: Service, kind: type[Job]) -> set[str]:
    """Return the exclusive keys of the jobs of a kind that are pending, or have just failed."""
    has_just_failed = (_ROWS.state == "failed") & (_ROWS.created > service.clock() - PAUSE_AFTER_FAILURE_SECONDS)
    query = select(_ROWS.exclusive_key).where(_ROWS.kind == kind.__name__, _IS_PENDING | has_just_failed)
    return {row.exclusive_key for row in service.database.rows(query)}


def unfinished_jobs(database: Database, course: str, since: float) -> list[QueuedJob]:
    """Return a course's pending jobs that are not routine, and all that have failed lately, oldest first."""
    has_failed = (_ROWS.state == "failed") & (_ROWS.created >= since)
    query = select(JOBS).where(_ROWS.course == course, _IS_PENDING | has_failed).order_by(_ROWS.created)
    return [job for row in database.rows(query) if not (job := _queued_job(row)).job.is_routine or job.error]


def wait_for_job(service: Service, job: str, seconds: float) -> QueuedJob | None:
    """Return a job once it has ended, or as it stands when the time is up."""
    deadline, pause = time.monotonic() + seconds, 0.01
    while True:
        service.wake_workers()
        is_pending = service.database.row(select(_ROWS.id).where(_ROWS.id == job, _IS_PENDING))
        if not is_pending or time.monotonic() >= deadline:
            return find_job(service.database, job)
        time.sleep(pause)
        pause = min(1.3 * pause, 0.5)


def claim_job(database: Database, lane: Lane) -> Lease | None:
    """Take the next job of a lane, which may be one whose worker has gone silent."""
    now = time.time()
    # Most looks find nothing, and those should not queue for the right to write.
    if database.row(_NEXT, lane=lane.name, now=now) is None:
        return None
    with database.writing() as connection:
        lock(connection, "jobs")
        while row := connection.execute(_NEXT, {"lane": lane.name, "now": now}).first():
            change = JOBS.update().where(_ROWS.id == row.id, _IS_PENDING)
            if row.tries >= MAX_TRIES:
                connection.execute(change.values(state="failed", error=INTERRUPTED))
                continue
            lease = Lease(row.id, new_token())
            claim = change.values(state="running", lease=lease.token, lease_until=now + LEASE_SECONDS)
            if connection.execute(claim.values(tries=row.tries + 1)).rowcount:
                return lease
    return None


def renew_lease(database: Database, lease: Lease) -> None:
    database.write(JOBS.update().where(lease.is_held).values(lease_until=time.time() + LEASE_SECONDS))


def give_up_lease(database: Database, lease: Lease) -> None:
    """Put a job back, if its worker has not ended it."""
    database.write(JOBS.update().where(lease.is_held).values(state="queued", lease_until=0))


def requeue_running_jobs(database: Database) -> None:
    """Put back what was running when the only copy of the service stopped, without waiting for the leases to end."""
    database.write(JOBS.update().where(_ROWS.state == "running").values(state="queued", lease_until=0))


def delete_ended_jobs(database: Database, requested_before: float, others_before: float) -> None:
    is_old = (_ROWS.created < requested_before) | (~_ROWS.is_urgent & (_ROWS.created < others_before))
    database.write(JOBS.delete().where(~_IS_PENDING, is_old))
