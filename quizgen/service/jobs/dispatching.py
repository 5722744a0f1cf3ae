"""The server's threads that do the chores and hand jobs to worker processes.

Heavy work runs in another process at a low priority. So it never holds the interpreter's lock while a student saves,
and its memory is free again when the process ends.
"""

from __future__ import annotations

import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pydantic import TypeAdapter

from quizgen.service.context import Service, Settings
from quizgen.service.jobs import queue
from quizgen.service.jobs.model import CHORES, Lane
from quizgen.service.jobs.running import lanes, run_job

_LOOK_EVERY_SECONDS = 1
"""Another copy of the service cannot wake this one, so the queue is also looked at by the clock."""
_LEAST_PAUSE_SECONDS = 0.05
_log = logging.getLogger("quizgen")


class _WorkerProcess:
    """Runs the jobs whose leases it is sent, one a line. It ends when its input does, so it outlives no server."""

    def __init__(self, settings: Settings) -> None:
        # With -P, a Python file in the course's folder cannot stand in for a library.
        command = [sys.executable, "-P", "-m", "quizgen.service.worker"]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True
        )
        self._send(TypeAdapter(Settings).dump_json(settings).decode())

    def _send(self, line: str) -> None:
        with suppress(OSError):
            print(line, file=self._process.stdin, flush=True)

    def run(self, lease: queue.Lease) -> bool:
        """Return once the job has ended. False if the process died first."""
        assert self._process.stdout
        self._send(json.dumps(lease))
        return bool(self._process.stdout.readline())

    def stop(self) -> None:
        self._process.kill()
        self._process.communicate()


class Dispatcher:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._chores_due = threading.Event()
        self._lane_signals: list[threading.Event] = []

    def start(self) -> None:
        if self._service.database.is_sqlite:
            queue.requeue_running_jobs(self._service.database)
        self._service.wake_workers = self._chores_due.set
        for lane in lanes():
            for _ in range(lane.workers):
                self._lane_signals.append(signal := threading.Event())
                threading.Thread(target=self._serve_lane, args=[lane, signal], daemon=True).start()
        threading.Thread(target=self._do_chores, daemon=True).start()

    def _do_chores(self) -> None:
        last_done = dict.fromkeys(CHORES, float("-inf"))
        while True:
            self._chores_due.clear()
            for check, every in CHORES.items():
                if time.monotonic() - last_done[check] >= every:
                    last_done[check] = time.monotonic()
                    with _logging_faults():
                        check(self._service)
            for signal in self._lane_signals:
                signal.set()
            time.sleep(_LEAST_PAUSE_SECONDS)
            self._chores_due.wait(_LOOK_EVERY_SECONDS)

    def _serve_lane(self, lane: Lane, signal: threading.Event) -> None:
        worker: _WorkerProcess | None = None
        last_used = 0.0
        while True:
            signal.wait()
            signal.clear()
            with _logging_faults():
                while lease := queue.claim_job(self._service.database, lane):
                    with self._holding(lease):
                        worker = self._run(lane, lease, worker)
                    last_used = time.monotonic()
                    self._chores_due.set()
            if worker and time.monotonic() - last_used >= (lane.idle_seconds or 0):
                worker.stop()
                worker = None

    def _run(self, lane: Lane, lease: queue.Lease, worker: _WorkerProcess | None) -> _WorkerProcess | None:
        """Run a job, and return the process that can take the next one."""
        if lane.idle_seconds is None:
            run_job(self._service, lease)
            return None
        worker = worker or _WorkerProcess(self._service.settings)
        if worker.run(lease):
            return worker
        _log.error("A worker process ended in the middle of a job, which will be tried again.")
        worker.stop()
        return None

    @contextmanager
    def _holding(self, lease: queue.Lease) -> Iterator[None]:
        has_ended = threading.Event()

        def keep_renewing() -> None:
            while not has_ended.wait(queue.LEASE_SECONDS / 5):
                with _logging_faults():
                    queue.renew_lease(self._service.database, lease)

        threading.Thread(target=keep_renewing, daemon=True).start()
        try:
            yield
        finally:
            has_ended.set()
            queue.give_up_lease(self._service.database, lease)


@contextmanager
def _logging_faults() -> Iterator[None]:
    """These threads must outlast any fault, such as a database that is away for a minute."""
    try:
        yield
    except Exception:
        _log.exception("Background work failed, and will be tried again.")
