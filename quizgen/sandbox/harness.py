"""The program inside the sandbox. It confines itself, loads the student's program, and answers one call at a time.

Each request and each reply is a line of JSON. The student's program shares this process and can forge any reply, which
gains it nothing: a reply only says what the function returned.
"""

from __future__ import annotations

import ast
import ctypes
import errno
import importlib.machinery
import io
import json
import os
import re
import resource
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from types import ModuleType

FILE = "your program"
MODULE_LINE = re.compile(r"^# ---- (\w+)\.py ----$", re.MULTILINE)
"""Begins a further file of a submission, which the program may import."""
MEMORY_BYTES = 2**30
MAX_REPLY = 100_000
MAX_PRINTED = 2000
_OPEN_FILES = 64
_LOADING_SHARE, _CALL_SHARE = 0.5, 0.1
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
# New processes and threads, sockets, other processes' memory, and kernel memory that no limit counts or that outlives
# the run.
_REFUSED_CALLS = """
    fork vfork clone clone3 execve execveat socket socketpair socketcall connect ptrace process_vm_readv
    process_vm_writev pidfd_getfd unshare setns mount chroot pivot_root memfd_create memfd_secret shmget msgget semget
    mq_open io_uring_setup io_setup inotify_init inotify_init1 fanotify_init timer_create keyctl add_key request_key bpf
    perf_event_open userfaultfd flock mkdir mkdirat mknod mknodat sync syncfs
"""
Reply = dict[str, object]


class _OutOfTime(BaseException):
    """Not an `Exception`, so that `except Exception` in a loop does not swallow it."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


def _confine(seconds: float) -> None:
    # Students who are saving answers come first.
    os.nice(5)
    whole_seconds = int(seconds + sum(os.times()[:2])) + 1
    resource.setrlimit(resource.RLIMIT_CPU, (whole_seconds, whole_seconds + 1))
    limits = {resource.RLIMIT_AS: MEMORY_BYTES, resource.RLIMIT_NOFILE: _OPEN_FILES}
    for limit, most in (limits | {resource.RLIMIT_FSIZE: 0, resource.RLIMIT_CORE: 0}).items():
        resource.setrlimit(limit, (most, most))
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))
    numbers = [seccomp.seccomp_syscall_resolve_name(name.encode()) for name in _REFUSED_CALLS.split()]
    # A negative number is a call that this processor does not have.
    results = [seccomp.seccomp_rule_add(rules, _FAIL_WITH | errno.EPERM, call, 0) for call in numbers if call >= 0]
    if any(results) or seccomp.seccomp_load(rules):
        sys.exit("the kernel refused the seccomp filter")


def _run_out_of_time(*_: object) -> None:
    raise _OutOfTime


def _attempt(work: Callable[[], object], seconds: float) -> tuple[object, Reply]:
    """Return what the work gives, and any error with the line of the student's program at which it arose."""
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            return work(), {}
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except BaseException as error:
        is_syntax = isinstance(error, SyntaxError) and error.filename == FILE
        line, trace = getattr(error, "lineno", 0) if is_syntax else 0, error.__traceback__
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == FILE else line
            trace = trace.tb_next
        # numpy's own errors have private names, such as _ArrayMemoryError.
        kind = next(base.__name__ for base in type(error).__mro__ if base.__module__ == "builtins")
        message = str(getattr(error, "msg", error) if is_syntax else error)[:300]
        return None, {"error": "timeout" if isinstance(error, _OutOfTime) else kind, "message": message, "line": line}


def _execute(statements: list[ast.stmt], module: ModuleType) -> None:
    exec(compile(ast.Module(statements, []), FILE, "exec"), vars(module))


class _Loader:
    """Runs each statement of a file on its own, so that a failed test or plot does not stop the definitions."""

    def __init__(self, program: str, seconds: float) -> None:
        self.problems: list[Reply] = []
        self._seconds = seconds
        self._deadline = time.process_time() + seconds
        self.main, *others = MODULE_LINE.split(program)
        self._modules, lines = {}, self.main.count("\n")
        for name, source in zip(others[::2], others[1::2], strict=True):
            self._modules[name] = "\n" * lines + source
            lines += source.count("\n")

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.ModuleSpec(name, self) if name in self._modules else None  # type: ignore[arg-type]

    def create_module(self, _spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.run(self._modules[module.__name__], module)

    def run(self, source: str, module: ModuleType) -> None:
        tree, problem = _attempt(lambda: ast.parse(source, FILE), self._seconds)
        if not isinstance(tree, ast.Module):
            self.problems.append(problem)
            return
        # Annotations are never evaluated, so one that names a missing library does no harm.
        future = ast.parse("from __future__ import annotations").body
        for statement in tree.body:
            is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))
            # A notebook's own experiments share one allowance. After it, only what is instant still runs.
            seconds = self._seconds if is_definition else max(self._deadline - time.process_time(), 0.005)
            _, problem = _attempt(partial(_execute, [*future, statement], module), seconds)
            if problem:
                self.problems.append(problem)


def _as_argument(value: object) -> object:
    """Return a list as a numpy array, or as a list of arrays if its entries differ in shape."""
    if not isinstance(value, list):
        return value
    try:
        return sys.modules["numpy"].array(value)
    except ValueError:
        return [_as_argument(entry) for entry in value]


def _as_json(value: object) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__float__") and not isinstance(value, complex):
        return float(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"it returned a {type(value).__name__}, where numbers, lists or arrays are wanted")


def _call(function: Callable[..., object], inputs: list[object], uses_numpy: bool) -> str:
    output = json.dumps(
        function(*(map(_as_argument, inputs) if uses_numpy else inputs)), default=_as_json, separators=(",", ":")
    )
    if len(output) > MAX_REPLY // 2:
        raise ValueError("what it returned is far larger than the answer")
    return output


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")

    def send(reply: Reply) -> None:
        replies.write(json.dumps(reply) + "\n")
        replies.flush()

    task = json.loads(requests.readline())
    if task["uses_numpy"]:
        importlib.import_module("numpy")
    # The same program then gives the same outputs wherever it is run.
    for name in ("random", "numpy.random")[: 1 + task["uses_numpy"]] if "random" in task["program"] else ():
        importlib.import_module(name).seed(0)
    _confine(task["seconds"] * (1 + _LOADING_SHARE))
    send({"ready": True})

    empty_pipe, write_end = os.pipe()
    os.close(write_end)
    for descriptor in (0, 1, 2):
        os.dup2(empty_pipe, descriptor)
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = _Printed()
    signal.signal(signal.SIGPROF, _run_out_of_time)
    loader = _Loader(task["program"], task["seconds"] * _LOADING_SHARE)
    sys.meta_path.append(loader)
    module = sys.modules["submission"] = ModuleType("submission")
    loader.run(loader.main, module)
    function = vars(module).get(task["function"])
    send({"is_defined": callable(function), "problems": loader.problems[:5]})
    while callable(function) and (line := requests.readline()):
        sys.stdout = sys.stderr = printed = _Printed()
        output, problem = _attempt(
            partial(_call, function, json.loads(line), task["uses_numpy"]), task["seconds"] * _CALL_SHARE
        )
        send({"output": output or "", "printed": printed.getvalue(), **problem})
    os._exit(0)


if __name__ == "__main__":
    main()
