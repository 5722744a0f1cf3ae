import shutil

import pytest

from tests.scanning.sitting import FILES, ROSTER, encoded
from tests.targets.built import table
from tests.writing import write


@pytest.fixture(scope="session")
def issued(run, tmp_path_factory):
    course = tmp_path_factory.mktemp("scanned")
    for name, text in (FILES | {"roster.csv": ROSTER}).items():
        write(course / name, text)
    options = "--roster", course / "roster.csv", "--spares", 1, "--seed", "scan-seed"
    run("build", course / "exam.yaml", *options, "--to", "scan", "--out", course / "out")
    return course


@pytest.fixture
def release(issued, tmp_path):
    return shutil.copytree(issued, tmp_path / "course") / "out"


@pytest.fixture
def scan(run, release, tmp_path):
    """Scan pages as one file, and return what was printed."""

    def scanned(*pages, kind="PDF", status=0):
        (path := tmp_path / f"scan.{kind.lower()}").write_bytes(encoded(pages, kind))
        return run("scan", release, path, status=status).output

    return scanned


@pytest.fixture
def marks(release):
    """Return a student's score for each part, which is empty while it waits."""
    return lambda student: {
        r["part"]: r["score"] for r in table(release / "grades/marks.csv") if r["student"] == student
    }


@pytest.fixture
def waiting(release):
    return lambda: {(row["student"], row["part"]): row for row in table(release / "grades/review.csv")}
