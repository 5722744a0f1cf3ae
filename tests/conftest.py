import gc
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import settings

from quizgen.cli import main
from quizgen.sandbox.running import sandbox_problem

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# With every library loaded, looking for cycles at the usual rate is slow.
gc.set_threshold(100_000, 20, 50)

SLOW_FIXTURES = {"missing", "bank", "postgres", "course", "site"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is slow if a fixture, or a parameter that names one, needs a program, a built course or a web site."""
    for item in items:
        given = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if SLOW_FIXTURES & {*item.fixturenames, *(one for one in given if isinstance(one, str))}:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # What is loaded by now stays to the end, so the collector need not visit it again.
    gc.freeze()


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Return a folder that `make` has filled. The workers of one run share it, so tests must not change it."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if os.environ.get("PYTEST_XDIST_WORKER") else root

    def folder(name, make):
        with FileLock(root / f"{name}.lock"):
            if not (root / f"{name}.made").exists():
                (root / name).mkdir(exist_ok=True)
                make(root / name)
                (root / f"{name}.made").touch()
        return root / name

    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of outside reference files beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference files in ../shared are absent")
    return folder


@pytest.fixture(scope="session")
def missing():
    """Call with the name of a program that a test needs and cannot find: a skip, but a failure in CI."""

    def report(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")

    return report


@pytest.fixture(scope="session")
def run():
    """Run a quizgen command and check its exit status. A traceback fails the test."""

    def invoke(*args, status=0):
        result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def sandbox(missing):
    if sandbox_problem():
        missing("bubblewrap")
