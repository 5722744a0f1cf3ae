import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from quizgen.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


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
