"""Killing a job's process in the middle of its work."""

import os
import signal
import warnings

from sqlalchemy import event

from quizgen.service.db.engine import Database
from quizgen.service.jobs import queue, running


def _die_in_child(site, lease, run_job, at_last):
    """Run a job in another process, which is killed just before its first commit, or before the one that ends it."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child == 0:
        try:
            site.service.database = database = Database(site.database.engine.url)
            is_ending = []

            @event.listens_for(database.engine, "before_cursor_execute")
            def watch(_connection, _cursor, statement, parameters, *_):
                is_ending.append(statement.startswith("UPDATE jobs") and bool({"done", "failed"} & set(parameters)))

            @event.listens_for(database.engine, "commit")
            def die(_connection):
                if any(is_ending) or not at_last:
                    os.kill(os.getpid(), signal.SIGKILL)

            run_job(site.service, lease)
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


def crash_every_job(site, monkeypatch):
    """From now on, each kind's first job and first confirmation are killed twice. Return the kinds that were."""
    run_job, killed, kinds = running.run_job, {}, set()

    def crash_or_run(service, lease):
        queued = queue.find_job(service.database, lease.job)
        if (
            killed.setdefault(kind := (type(queued.job), bool(getattr(queued.job, "confirmed", ""))), queued.id)
            != queued.id
            or queued.tries == queue.MAX_TRIES
        ):
            return run_job(service, lease)
        # SQLite's locks are not a child's to inherit.
        service.database.engine.dispose()
        _die_in_child(site, lease, run_job, at_last=queued.tries > 1)
        kinds.add(kind[0].__name__)
        return queue.give_up_lease(service.database, lease)

    monkeypatch.setattr(running, "run_job", crash_or_run)
    return kinds
