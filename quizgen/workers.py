"""Long work: spread over the cores, with a progress bar on a terminal."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain
from multiprocessing.connection import Connection
from typing import TypeVar, cast

Job = TypeVar("Job")
Result = TypeVar("Result")
_MOST_THREADS = 8
_MOST_IN_A_BATCH = 16
_inherited: dict[str, Callable[..., object]] = {}
SPARE_CORES = ContextVar("spare_cores", default=0)
"""How many cores to leave to others."""
PROGRESS: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("progress", default=None)
"""If set, it is told each step's label, how much is done and how much there is, in place of the terminal."""


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each watches for that itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _cores_to_fork_on() -> int:
    """Forking is unsafe off Linux, and beside other threads."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    return max(1, len(os.sched_getaffinity(0)) - SPARE_CORES.get()) if can_fork else 1


def _start(work: Callable[..., object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The collector writes to what it visits, which would copy every page that is shared with the parent.
    gc.freeze()
    PROGRESS.set(None)
    _inherited["work"] = work


def _run(jobs: Sequence[object]) -> list[object]:
    return list(map(_inherited["work"], jobs))


def _batches(jobs: Sequence[Job], cores: int) -> Iterator[Sequence[Job]]:
    """Yield batches that get smaller toward the end, so that the workers finish together."""
    start = 0
    while start < len(jobs):
        size = max(1, min(_MOST_IN_A_BATCH, (len(jobs) - start) // (4 * cores)))
        yield jobs[start : start + size]
        start += size


def _report_each(results: Iterable[Result], report: Callable[[int], None]) -> Iterator[Result]:
    for done, result in enumerate(results, 1):
        report(done)
        yield result


def _with_progress(results: Iterable[Result], label: str, total: int) -> Iterable[Result]:
    if report := PROGRESS.get():
        return _report_each(results, lambda done: report(label, done, total))
    # Work in another thread is a web page's, and nobody is watching the service's terminal for it.
    if not (total and sys.stderr.isatty() and threading.current_thread() is threading.main_thread()):
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, label, total, console=Console(stderr=True), transient=True, auto_refresh=total > 1000)


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job], label: str, *, least: int = 16) -> Iterator[Result]:
    """Yield `work(job)` in order. Jobs and results must pickle; `work` need not, since workers are forked.

    The first job runs here, so that workers inherit what it loaded. Fewer than `least` jobs all run here, as they
    do where forking is unsafe.
    """
    cores = _cores_to_fork_on()
    if cores == 1 or len(jobs) < least:
        yield from _with_progress(map(work, jobs), label, len(jobs))
        return
    yield work(jobs[0])
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _start, (work,))
    try:
        results = cast(Iterator[Result], chain.from_iterable(pool.map(_run, _batches(jobs[1:], cores))))
        yield from _with_progress(results, label, len(jobs) - 1)
    finally:
        pool.shutdown(cancel_futures=True)


def _send(work: Callable[[], bytes], pipe: Connection) -> None:
    _start(work)
    # The parent then does the work itself, and reports the error in its own way.
    with suppress(Exception):
        pipe.send_bytes(work())


@contextmanager
def meanwhile(work: Callable[[], bytes]) -> Iterator[Callable[[], bytes]]:
    """Start long work in another process, and yield the function that waits for its result."""
    if _cores_to_fork_on() == 1:
        yield work
        return
    received, sent = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.get_context("fork").Process(target=_send, args=(work, sent))

    def result() -> bytes:
        with suppress(EOFError, OSError):
            return received.recv_bytes()
        return work()

    with received:
        with sent:
            worker.start()
        try:
            yield result
        finally:
            worker.kill()
            worker.join()


def in_threads(work: Callable[[Job], Result], jobs: Sequence[Job], label: str) -> Iterator[Result]:
    """Yield `work(job)` in order, for work that releases the interpreter's lock. Typst does, and hangs if forked."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    pool = ThreadPoolExecutor(min(cores, _MOST_THREADS))
    try:
        yield from _with_progress(pool.map(work, jobs), label, len(jobs))
    finally:
        pool.shutdown(cancel_futures=True)
