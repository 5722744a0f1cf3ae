"""What a seeded build and grading of the pinned exam give, as digests. Only the command line is used.

After a change that is meant to alter papers, `python -m tests.pins.outputs` records pins.json again.
"""

import csv
import hashlib
import io
import json
import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
OWN = Path(sys.executable).with_name("quizgen")
STUDENTS = ("s1", "s2", "s3")


def run(*args):
    return subprocess.run([OWN, *map(str, args)], capture_output=True, text=True, check=True).stdout


def digest(content):
    return hashlib.blake2b(repr(content).encode(), digest_size=8).hexdigest()


def typed(key, chance):
    """Return a right, a wrong or an unreadable answer, made from a row of the key alone."""
    answer = key["answer"]
    others = {
        "number": [f"≈ {answer}", f"2*({answer})", f"({answer}) - 1", f"1 - ({answer})", "17"],
        "formula": [f"2*({answer})", f"-({answer})", f"1/({answer})"],
        "choice": list("ABCD"),
        "select": ["A", "A;B", "B;C"],
        "true_false": ["true", "false"],
        "labelling": ["+" * len(answer), answer[::-1]],
    }
    return chance.choice([answer, answer, "", "no idea", *others[key["kind"]]])


def build_and_grade(folder):
    (folder / "roster.csv").write_text("id,name\n" + "".join(f"{one},Student {one}\n" for one in STUDENTS))
    (folder / "exam.yaml").write_text((HERE / "exam.yaml").read_text())
    release, chance = folder / "release", random.Random(0)
    options = "--roster", folder / "roster.csv", "--seed", "pinned", "--to", "html", "--out", release
    run("build", folder / "exam.yaml", *options)
    keys = csv.DictReader(io.StringIO(run("key", release)))
    rows = [(key["student"], key["question"], key["part"], typed(key, chance)) for key in keys]
    with (folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("student", "question", "part", "answer"), *rows])
    run("grade", release, folder / "answers.csv")
    return release


def pins(folder):
    """Return, for each question, digests of its papers and of its marks. No library's version bears on these."""
    release = build_and_grade(folder)
    papers, marks = defaultdict(list), defaultdict(list)
    for name, variant in sorted(json.loads((release / "release.json").read_text(encoding="utf-8"))["variants"].items()):
        parts = [
            (part["id"], part["rule"].get("key"), [option["text"] for option in part.get("options", ())])
            for part in variant["parts"]
        ]
        papers[variant["question"]].append((name, variant["params"], parts))
    for row in csv.DictReader(io.StringIO((release / "grades" / "marks.csv").read_text(encoding="utf-8-sig"))):
        marks[row["question"]].append([row[name] for name in ("student", "part", "verdict", "score", "mistakes")])
    return {question: f"papers {digest(papers[question])}, marks {digest(marks[question])}" for question in marks}


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        (HERE / "pins.json").write_text(json.dumps(pins(Path(scratch)), indent=1) + "\n")
