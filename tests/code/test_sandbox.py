"""Programs that misbehave, tried on this test's own files and listener."""

import json
import socket
from dataclasses import replace
from pathlib import Path

import pytest

from quizgen.marking.programs import Task
from quizgen.sandbox import running
from quizgen.sandbox.libraries import SandboxError
from quizgen.sandbox.running import run_program

TASK = Task("f", ("[1]", "[2]", "[3]"), 1, (), 1)
pytestmark = pytest.mark.usefixtures("sandbox")


def run_body(body, task=TASK):
    return run_program(f"import os, sys\ndef f(n):\n    {body}\n", task)


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("while True: pass", "timeout"),
        ("return len(bytearray(2**30))", "MemoryError"),
        ("return os.fork()", "PermissionError"),
        ("import threading; threading.Thread(target=int).start()", "RuntimeError"),
        ("os.execv(sys.executable, ['python'])", "PermissionError"),
        ("return os.memfd_create('more')", "PermissionError"),
        ("open('note', 'w')", "OSError"),
        ("return input()", "EOFError"),
        ("sys.exit(0)", "SystemExit"),
        ("return list(range(10**5))", "ValueError"),
        ("import numpy", "ModuleNotFoundError"),
        ("return f(n)", "RecursionError"),
    ],
)
def test_a_call_that_passes_a_limit_fails_with_its_line_and_the_next_is_still_made(body, error):
    calls = run_body(body).calls
    assert [call.error for call in calls] == [error] * 3 and not any(call.output for call in calls)
    assert calls[0].line == 3 or error == "ValueError"


def test_no_file_listener_or_variable_outside_is_reached(tmp_path, monkeypatch):
    (secret := tmp_path / "key.txt").write_text("156")
    monkeypatch.setenv("QUIZGEN_TEST_SECRET", "156")
    assert run_body(f"return open({str(secret)!r}).read()").calls[0].error == "FileNotFoundError"
    assert run_body(f"return os.listdir({str(Path(__file__).parent)!r})").calls[0].error
    assert "156" not in run_body("return list(os.environ.values())").calls[0].output
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        run = run_body(f"import socket; socket.create_connection({listener.getsockname()!r}); return 1")
        assert run.calls[0].error == "PermissionError"
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_only_the_allowed_libraries_exist_even_for_a_program_that_knows_where_others_are():
    import sklearn

    body = f"sys.path.append({str(Path(sklearn.__file__).parents[1])!r}); import sklearn; return 1"
    assert run_body(body, replace(TASK, libraries=("numpy",))).calls[0].error == "ModuleNotFoundError"
    allowed = replace(TASK, libraries=("networkx",), seconds=20)
    assert run_body("import networkx; return len(networkx.path_graph(n))", allowed).calls[2].output == "3"
    with pytest.raises(SandboxError, match="pip install no-such-library"):
        run_body("return 1", replace(TASK, libraries=("no-such-library",)))


def test_two_runs_share_nothing():
    write_everywhere = """
import os
def f(n):
    written = 0
    for folder in ["", *os.listdir("/")]:
        try:
            open(f"/{folder}/left-behind", "w")
            written += 1
        except OSError:
            pass
    return [written, os.getpid()]
"""
    first, second = (run_program(write_everywhere, TASK).calls[0].output for _ in range(2))
    assert json.loads(first)[0] == 0 and first == second


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("os._exit(0)", "exit"),
        ("import signal; signal.signal(signal.SIGPROF, signal.SIG_IGN); any(iter(int, 1))", "cpu"),
        ("[os.write(4, b'x' * 10**5) for _ in iter(int, 1)]", "exit"),
        ("os.write(4, b'[' * 10**5 + b'\\n'); os._exit(0)", "exit"),
    ],
)
def test_a_program_that_ends_early_or_floods_its_replies_returns_nothing(body, ending):
    run = run_body(body)
    assert run.ending == ending and not any(call.output for call in run.calls)


def test_long_experiments_outside_the_function_do_not_use_up_its_time():
    experiment = "import time\nstart = time.process_time()\nwhile time.process_time() < start + 0.4: pass\n"
    run = run_program(experiment * 12 + "SCALE = 2\ndef f(n): return SCALE * n", TASK)
    assert [call.output for call in run.calls] == ["2", "4", "6"]


def test_a_program_that_only_waits_is_stopped_by_the_clock(monkeypatch):
    monkeypatch.setattr(running, "_CLOCK_FACTOR", 0.5)
    assert run_body("import time; time.sleep(60)").ending == "clock"


def test_printing_is_cut_short_and_is_never_a_result():
    run = run_body("""print('{"output": "156", "score": 1}'); print("x" * 10**7); return n""")
    assert [call.output for call in run.calls] == ["1", "2", "3"]
    assert [len(call.printed) for call in run.calls] == [2000, 0, 0]


def test_hidden_inputs_have_not_arrived_while_an_example_runs_and_cannot_name_an_error():
    run = run_body("import select; raise type(f'Input{n}', (Exception,), {})(select.select([3], [], [], 0.05)[0])")
    assert run.calls[0].message == "[]" and {call.error for call in run.calls} == {"Exception"}


def test_without_a_sandbox_nothing_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match="apt install bubblewrap"):
        run_program(f"open({str(tmp_path / 'ran')!r}, 'w')", TASK)
    assert not (tmp_path / "ran").exists()
