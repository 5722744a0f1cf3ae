"""Writing small question and exam files in tests."""

import json
import textwrap
from contextlib import chdir
from pathlib import Path

from quizgen.banks import all_questions

CONJUNCTIONS = """\
title: Conjunctions
params:
  M: integer(5, 60)
  eps: choice(0.2, 0.1, 0.05, 0.02)
  delta: choice(0.05, 0.01, 0.001)
where: eps != delta
steps:
  size: conjunctions(M)
  n: finite_realizable(size, eps, delta)
prompt: |
  M = << M >>, error << eps >>, confidence << 1 - delta >>.
parts:
  samples:
    kind: choice
    answer: n
"""
LECTURE = ("--set", "M=10", "--set", "eps=0.1", "--set", "delta=0.01")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def roster(path, ids):
    return write(path, "id,name,email\n" + "".join(f"{one},Student {one},{one}@example.edu\n" for one in ids))


def previews(run, question, *options, count=1):
    """Draws depend on the name given, so a file is named from its own folder, whose path differs from run to run."""
    folder, name = (question.parent, question.name) if isinstance(question, Path) else (".", question)
    with chdir(folder):
        output = run("preview", name, "--json", "--seed", "test", "--count", count, *options).stdout
    return [json.loads(line) for line in output.splitlines()]


def bank_sample():
    """Every other shipped question on learning theory, and enough of the other units' to show each widget."""
    units = ["graphical/viterbi", "knn/rescaling", "networks/activations", "pca/eigenvectors"]
    return [one.id for one in all_questions() if one.id.startswith(("pac/", "vc/", "mle/", "concepts/"))][::2] + units
