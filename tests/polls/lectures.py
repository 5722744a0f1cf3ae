"""Small polls for the tests, and readers for what the commands write."""

import csv
import io

from tests.writing import write

MODELS = """
    title: Training error
    prompt: Which model has the lowest training error?
    parts:
      model:
        kind: choice
        shuffle: false
        options:
          - {text: 1-NN, correct: true}
          - {text: "A stump, depth 1", say: One split cannot fit everything.}
          - {text: A coin flip, toxic: true}
"""
SETTINGS = """
    title: Hyperparameters
    prompt: Which of these are hyperparameters?
    parts:
      which:
        kind: select
        shuffle: false
        options:
          - {text: k in k-NN, correct: true}
          - {text: "Weights, bias"}
          - {text: Tree depth, correct: true}
"""
POWER = """
    title: A power
    steps: {base: 2, n: base^3}
    mistakes:
      multiplied: {set: {n: base*3}, say: That is a product.}
    prompt: What is 2 to the power 3?
    parts:
      value: {kind: number, answer: n}
"""
POLICY = "{late: [{hours: 24, credit: 0.5}], toxic: -1}"


def lecture(run, folder, name="one", questions="[models]", policy=POLICY, closes="2026-02-10 15:20", zone=None):
    """Export a poll of the questions above, and return its folder."""
    for question, text in (("models", MODELS), ("settings", SETTINGS), ("power", POWER)):
        write(folder / f"{question}.yaml", text)
    times = f"closes: {closes}\n" if closes else ""
    times += "" if zone == "" else f"timezone: {zone or 'America/New_York'}\n"
    poll = write(folder / f"{name}.yaml", f"title: Lecture {name}\n{times}poll: {policy}\nquestions: {questions}\n")
    run("poll", "export", poll, "--to", "markdown", "--out", folder / name, "--seed", "test")
    return folder / name


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def scores(folder, column="score"):
    return {row["student"]: row[column] for row in rows(folder / "scores.csv")}
