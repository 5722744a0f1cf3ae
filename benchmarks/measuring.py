"""The time and memory of a whole process, with its children."""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

Command = Sequence[object]
QUIZGEN = Path(sys.executable).with_name("quizgen")


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    target: str = ""
    is_met: bool | None = None


def run(command: Command, cwd: Path | None = None) -> str:
    done = subprocess.run([str(word) for word in command], cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def seconds(command: Command, runs: int, *, without: Sequence[Path] = (), cwd: Path | None = None) -> float:
    """Return the median wall time. The folders in `without` are removed before each run."""
    times = []
    for _ in range(runs):
        for folder in without:
            shutil.rmtree(folder, ignore_errors=True)
        start = time.perf_counter()
        run(command, cwd)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_turns(commands: Sequence[Command], runs: int, without: Sequence[Sequence[Path]] = ()) -> list[float]:
    """Return each command's median time. They take turns, so that a slow minute slows them all."""
    pairs = list(zip(commands, without or [()] * len(commands), strict=True))
    turns = [[seconds(command, 1, without=folders) for command, folders in pairs] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def megabytes(command: Command, pause: float = 0.02) -> float:
    """Return the peak of the memory that a process and its children hold together, with shared pages counted once.

    Sampling takes time from the process, so this is a run of its own unless the `pause` is long.
    """
    process, peak = psutil.Popen([str(word) for word in command], stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(one.memory_full_info().pss for one in [process, *process.children(recursive=True)]))
        time.sleep(pause)
    if process.returncode:
        raise SystemExit(f"{command[0]} failed.")
    return peak / 10**6
