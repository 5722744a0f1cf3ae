"""Running one job to its end."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from quizgen.errors import QuizgenError
from quizgen.service.context import Service
from quizgen.service.errors import Conflict
from quizgen.service.jobs.model import CHORES, Job, Lane, Outcome, QueuedJob
from quizgen.service.jobs.queue import Lease, claim_job, find_job
from quizgen.service.jobs.tables import JOBS
from quizgen.workers import PROGRESS

_TRIES_ON_CONFLICT = 8
_SECONDS_BETWEEN_REPORTS = 1
_FAULT = "This failed through a fault of quizgen's, and nothing of it was recorded. The service's log has the details."
_log = logging.getLogger("quizgen")


class _LeaseLost(Exception):
    """Another worker has taken the job over."""


class _Run:
    def __init__(self, service: Service, queued: QueuedJob, lease: Lease) -> None:
        self.service, self._lease = service, lease
        self.course, self.assignment = queued.course, queued.assignment
        self.who, self.created = queued.who, queued.created
        self.has_finished = False
        self._reported = time.monotonic()

    def report(self, step: str, done: int, total: int) -> None:
        if time.monotonic() - self._reported >= _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            progress = JOBS.update().where(self._lease.is_held).values(step=step, done=done, total=total)
            if not self.service.database.write(progress):
                raise _LeaseLost

    @contextmanager
    def finishing(self, outcome: Outcome) -> Iterator[Connection]:
        done = JOBS.update().where(self._lease.is_held).values(state="done", outcome=outcome.model_dump_json())
        with self.service.database.writing() as connection:
            if not connection.execute(done).rowcount:
                raise _LeaseLost
            yield connection
        self.has_finished = True

    def fail(self, message: str) -> None:
        failed = JOBS.update().where(self._lease.is_held).values(state="failed", error=message.replace("\0", ""))
        self.service.database.write(failed)


def _run_until_no_conflict(job: Job, run: _Run) -> Outcome:
    for _ in range(_TRIES_ON_CONFLICT - 1):
        with suppress(Conflict):
            return job.run(run)
    return job.run(run)


def run_job(service: Service, lease: Lease) -> None:
    """Run a job and record how it ended. If the database fails, the job stays pending, and is tried again."""
    if (queued := find_job(service.database, lease.job)) is None:
        return
    run = _Run(service, queued, lease)
    listening = PROGRESS.set(run.report)
    try:
        outcome = _run_until_no_conflict(queued.job, run)
        if not run.has_finished:
            with run.finishing(outcome):
                pass
    except _LeaseLost:
        pass
    except OperationalError:
        raise
    except QuizgenError as error:
        run.fail(str(error))
    except Exception:
        _log.exception("A job failed: %s", queued.job.title)
        run.fail(_FAULT)
    finally:
        PROGRESS.reset(listening)


def lanes() -> list[Lane]:
    return list(dict.fromkeys(kind.lane for kind in Job.kinds.values() if hasattr(kind, "lane")))


def run_pending_jobs(service: Service) -> None:
    """Do the chores and run jobs in this thread, until none is left. It is for programs that start no server."""
    while True:
        for check in CHORES:
            check(service)
        lease = next(filter(None, (claim_job(service.database, lane) for lane in lanes())), None)
        if lease is None:
            return
        run_job(service, lease)
