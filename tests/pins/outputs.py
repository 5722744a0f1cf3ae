"""What a seeded build and grading of the pinned exam give, as digests. Only the command line is used.

python -m tests.pins.outputs                  record pins.json again, after a change that is meant to alter papers
python -m tests.pins.outputs OTHER/quizgen    list every file, of every target, in which another install differs
"""

import csv
import hashlib
import io
import json
import random
import subprocess
import sys
import zipfile
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
OWN = Path(sys.executable).with_name("quizgen")
TARGETS = "canvas,gradescope,pdf,latex,html"
POLL_TARGETS = ("google-forms", "poll-everywhere", "kahoot", "canvas", "slides", "markdown")
STUDENTS = ("s1", "s2", "s3")


def run(program, *args):
    return subprocess.run([program, *map(str, args)], capture_output=True, text=True, check=True).stdout


def digest(content):
    return hashlib.blake2b(content if isinstance(content, bytes) else repr(content).encode(), digest_size=8).hexdigest()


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


def build_and_grade(program, folder, targets):
    (folder / "roster.csv").write_text("id,name\n" + "".join(f"{one},Student {one}\n" for one in STUDENTS))
    (folder / "exam.yaml").write_text((HERE / "exam.yaml").read_text())
    release, chance = folder / "release", random.Random(0)
    options = "--roster", folder / "roster.csv", "--seed", "pinned", "--to", targets, "--out", release
    run(program, "build", folder / "exam.yaml", *options)
    keys = csv.DictReader(io.StringIO(run(program, "key", release)))
    rows = [(key["student"], key["question"], key["part"], typed(key, chance)) for key in keys]
    with (folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("student", "question", "part", "answer"), *rows])
    run(program, "grade", release, folder / "answers.csv")
    return release


def pins(program, folder):
    """Return, for each question, digests of its papers and of its marks. No library's version bears on these."""
    release = build_and_grade(program, folder, "html")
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


def files(program, folder):
    """Return a digest of each file that students, platforms and staff get, and of each file inside an archive."""
    release = build_and_grade(program, folder, TARGETS)
    polls = [word for target in POLL_TARGETS for word in ("--to", target)]
    run(program, "poll", "export", "polls/lecture16", *polls, "--seed", "pinned", "--out", release / "polls")
    found = {}
    for path in sorted(path for path in release.rglob("[!.]*") if path.is_file() and path.suffix != ".json"):
        name = path.relative_to(release).as_posix()
        if path.suffix != ".zip":
            found[name] = digest(path.read_bytes())
            continue
        with zipfile.ZipFile(path) as archive:
            inside = [one for one in archive.namelist() if not one.endswith(".py")]
            found |= {f"{name}/{one}": digest(archive.read(one)) for one in inside}
    return found


def main(other=None):
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        if other is None:
            (HERE / "pins.json").write_text(json.dumps(pins(OWN, Path(first)), indent=1) + "\n")
            return
        ours, theirs = files(OWN, Path(first)), files(other, Path(second))
    differing = sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
    print(*differing, f"{len(differing)} of {len(ours | theirs)} files differ.", sep="\n")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main(*sys.argv[1:])
