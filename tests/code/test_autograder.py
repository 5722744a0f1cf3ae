"""The autograder's zip, run on programs as Gradescope runs it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.code.homework import PROGRAMS, RIGHT
from tests.writing import write

SYSTEM_PYTHON = "/usr/bin/python3"


def unpack(release, root):
    with zipfile.ZipFile(release / "instructor/gradescope/autograder.zip") as archive:
        archive.extractall(root / "source")
    (root / "results").mkdir()


def submit(root, program, python=sys.executable):
    """Return what the student sees at once, and the test of the code part."""
    write(root / "submission/work.py", program)
    write(root / "submission_metadata.json", json.dumps({"users": [{"sid": "s0"}]}))
    subprocess.run([python, "-E", "-s", root / "source/runner.py", root], check=True)
    return json.loads((root / "results/results.json").read_text())["tests"][:2]


def test_it_gives_the_marks_and_diagnoses_of_the_command_line(sandbox, homework, tmp_path):
    unpack(homework / "out", tmp_path)
    for program, points, mistakes, told in PROGRAMS.values():
        visible, test = submit(tmp_path, program)
        assert (test["score"], "".join(test["extra_data"]["mistakes"])) == (points, mistakes) and told in test["output"]
        assert "hidden" not in visible["output"] and test["visibility"] == "after_published"


def test_as_root_without_namespaces_a_program_still_cannot_read_the_keys_or_write_the_results(homework, missing):
    if os.geteuid() != 0:
        pytest.skip("only root can become another user")
    if not shutil.which(SYSTEM_PYTHON):
        missing(SYSTEM_PYTHON)
    with tempfile.TemporaryDirectory() as name:
        (root := Path(name)).chmod(0o755)
        unpack(homework / "out", root)
        # A stand-in for what setup.sh installs, which needs the network.
        write(root / "libraries/0/numpy.py", "array = list")
        attempts = [f"open('{root}/source/exam.json')", f"open('{root}/results/results.json', 'w')", "os.fork()"]
        for attempt in attempts:
            visible, test = submit(root, f"import os\ndef gradient(X, y, w):\n    return {attempt}", SYSTEM_PYTHON)
            assert test["score"] == 0 and "raised PermissionError at line 3" in visible["output"]
        plain = "[2 / len(y) * sum(x[j] * (x[0] * w[0] + x[1] * w[1] - t) for x, t in zip(X, y)) for j in (0, 1)]"
        assert submit(root, RIGHT.partition("return")[0] + f"return {plain}", SYSTEM_PYTHON)[1]["score"] == 10
