import os
import sys

import pytest

import quizgen
from quizgen import workers
from quizgen.errors import QuizgenError
from quizgen.folders import changes

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux"),
    pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning"),
]


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(workers, "_cores_to_fork_on", lambda: 2)


def pid():
    return str(os.getpid()).encode()


def test_work_gets_a_process_of_its_own():
    with workers.meanwhile(pid) as result:
        assert result() != pid()


def test_work_whose_process_dies_is_done_again():
    here = pid()
    with workers.meanwhile(lambda: b"done" if pid() == here else os._exit(1)) as result:
        assert result() == b"done"


def test_an_error_in_the_work_is_raised_once_and_not_printed(capfd):
    def fail():
        raise QuizgenError("no.")

    with workers.meanwhile(fail) as result, pytest.raises(QuizgenError, match="no"):
        result()
    assert capfd.readouterr().err == ""


def test_a_result_that_nobody_takes_leaves_no_process():
    with workers.meanwhile(lambda: bytes(10**7)):
        [worker] = workers.multiprocessing.active_children()
    assert not worker.is_alive()


@pytest.mark.filterwarnings("ignore:Canvas. figures in solutions")
def test_a_release_that_a_worker_stores_is_the_same(tmp_path, monkeypatch):
    def built(name):
        folder = quizgen.build("exams/lecture16", versions=2, to="canvas", seed="s", out=tmp_path / name)
        return (folder / "release.json").read_bytes()

    here = built("here")
    monkeypatch.setattr(changes, "_VARIANTS_WORTH_A_SECOND_CORE", range(1000))
    assert built("there") == here
