"""Running one program: the harness is sent one case at a time, and nothing that it sends back is trusted."""

from __future__ import annotations

import builtins
import json
import signal
import subprocess
import threading
from contextlib import suppress
from dataclasses import replace
from functools import cache

from quizgen.marking.programs import TIMEOUT, CallResult, ProgramRun, Task
from quizgen.marking.stored_rules import Json
from quizgen.sandbox.isolation import HOW_TO_INSTALL, Sandbox, start_in_bubblewrap
from quizgen.sandbox.libraries import SandboxError

MAX_REPLY = 200_000
_MAX_PRINTED = 2000
_CLOCK_FACTOR, _STARTING_SECONDS = 5, 2
"""On a busy machine a second of CPU time has taken four on the clock."""


class _Ended(Exception):
    """The harness has stopped, or has sent something that is no reply."""


def _exchange(process: subprocess.Popen[bytes], request: str | None) -> dict[str, Json]:
    assert process.stdin and process.stdout
    try:
        if request is not None:
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
        reply = json.loads(process.stdout.readline(MAX_REPLY))
    except (OSError, ValueError, RecursionError):
        raise _Ended from None
    if not isinstance(reply, dict):
        raise _Ended
    return reply


def _call_result(reply: Json) -> CallResult:
    def text(name: str, most: int) -> str:
        value = reply.get(name) if isinstance(reply, dict) else ""
        return value[:most].encode(errors="replace").decode().replace("\0", "") if isinstance(value, str) else ""

    error, line = text("error", 40), reply.get("line") if isinstance(reply, dict) else 0
    # A hidden case's error is shown by its name, so a program must not be able to choose that.
    if error and error != TIMEOUT and not isinstance(getattr(builtins, error, None), type):
        error = "Exception"
    line = line if type(line) is int and 0 < line < 10**5 else 0
    return CallResult(text("output", MAX_REPLY), error, text("message", 300), line, text("printed", _MAX_PRINTED))


def _converse(process: subprocess.Popen[bytes], task: Task) -> ProgramRun:
    """The examples go first. So what a student is shown of them was sent before any hidden input had entered."""
    run = ProgramRun()
    with suppress(_Ended):
        loaded = _exchange(process, None)
        problems = loaded["problems"][:5] if isinstance(loaded.get("problems"), list) else []
        run = ProgramRun(load_errors=tuple(map(_call_result, problems)))
        if not loaded.get("is_defined"):
            return replace(run, ending="undefined")
        for number, inputs in enumerate(task.inputs):
            result = _call_result(_exchange(process, inputs))
            run = replace(run, calls=(*run.calls, result if number < task.examples else replace(result, printed="")))
        return run
    try:
        status = process.wait(1)
    except subprocess.TimeoutExpired:
        return replace(run, ending="exit")
    # bubblewrap reports a signal as 128 more than its number, and Python as its negative.
    ended_by = status - 128 if status > 128 else -status
    return replace(
        run, ending="cpu" if ended_by == signal.SIGXCPU else "clock" if ended_by == signal.SIGKILL else "exit"
    )


def run_program(program: str, task: Task, sandbox: Sandbox = start_in_bubblewrap) -> ProgramRun:
    """Raise `SandboxError` if the fault is not the program's. Nothing is ever run unconfined."""
    try:
        process = sandbox(task.libraries)
    except OSError as error:
        raise SandboxError(f"the sandbox did not start: {error.strerror}.") from None
    timer = threading.Timer(_CLOCK_FACTOR * (task.seconds + _STARTING_SECONDS), process.kill)
    timer.daemon = True
    timer.start()
    try:
        request = {"program": program, "function": task.function, "seconds": task.seconds}
        try:
            _exchange(process, json.dumps({**request, "uses_numpy": "numpy" in task.libraries}))
        except _Ended:
            assert process.stderr
            reason = "".join(process.stderr.read(10_000).decode(errors="replace").strip().splitlines()[-1:])
            raise SandboxError(f"the sandbox did not start ({reason}). {HOW_TO_INSTALL}") from None
        return _converse(process, task)
    finally:
        timer.cancel()
        process.kill()
        with suppress(OSError):
            process.__exit__(None, None, None)
        process.wait()


@cache
def sandbox_problem() -> str:
    """Say why no program can be run on this machine, or nothing."""
    try:
        run_program("", Task("f", (), 0, (), 1))
    except SandboxError as error:
        return error.message
    return ""
