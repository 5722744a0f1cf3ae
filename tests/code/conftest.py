import shutil

import pytest

from tests.code.homework import FILES
from tests.writing import write


@pytest.fixture(scope="session")
def homework(run, made_once):
    def make(folder):
        for name, text in FILES.items():
            write(folder / name, text)
        options = "--roster", folder / "roster.csv", "--seed", "code", "--to", "gradescope,moodle,html"
        run("build", folder / "exam.yaml", *options, "--out", folder / "out")

    return made_once("code-homework", make)


@pytest.fixture
def release(homework, tmp_path):
    return shutil.copytree(homework, tmp_path / "course") / "out"
