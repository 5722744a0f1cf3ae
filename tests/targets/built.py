"""A release folder as the tests see it: plain JSON and CSV, with none of the exports' own code."""

import copy
import csv
import io
import json
import re
import shutil
import tempfile
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from pathlib import Path

import quizgen

COURSE = Path(__file__).with_name("course")
SEED = "a-seed-that-nobody-may-see"
SEVEN = "prompt: Seven?\nparts:\n  value: {kind: number, answer: 7}\n"
NAMES = {"s1": "Zoë O'Brien", "s2": "Иван Ёлкин", "s3": "A & B #1 $x$"}


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def csv_of(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def decimal(value, power=0):
    """Write a stored number as a student would, or return None for a power that nobody would multiply out."""
    if "^" in value or len(value) > 200:
        return None
    exact = Fraction(value) * Fraction(10) ** power
    with localcontext(prec=200 if exact.denominator == 1 else 15):
        return f"{Decimal(exact.numerator) / exact.denominator:f}"


def tried(part):
    """Return a part's key and then each distractor, as responses."""
    rule = part["rule"]
    letters = [chr(65 + position) for position in range(len(part.get("options", ())))]
    wrong = [one["answer"] for one in rule.get("wrong", ())]
    match part["kind"]:
        case "text":
            return []
        case "choice":
            others = letters
        case "true_false":
            others = ["true", "false"]
        case "select":
            others = [";".join(sorted(set(rule["key"].split(";")) ^ {letter})) for letter in letters]
        case "number":
            key = Fraction(rule["key"])
            return list(filter(None, map(decimal, [rule["key"], *wrong, str(3 * key + 7)])))
        case "matrix":
            key = part["answer"]
            return [key, re.sub(r"[^][,; ]+", "977", key, count=1)]
        case "matching" | "ordering":
            first, second, *rest = rule["key"].split(";")
            others = [";".join([second, first, *rest])]
        case "word":
            others = ["zzzzzzzzzz"]
        case "labelling":
            others = [*rule.get("accepted", ())[:3], *wrong, "+" * len(rule["key"])]
        case _:
            others = wrong
    return list(dict.fromkeys([rule["key"], *others]))


def as_on_a_platform(part, *, marks_grids=False):
    """Return the choice that stands in for a part, if it has one and the platform needs it."""
    is_marked = marks_grids and part["kind"] == "matrix" and not part["rule"].get("up_to")
    return part if is_marked else part.get("as_choice", part)


def one_at_a_time(choices):
    """Given each part's responses, key first, yield all the keys and then one other response at a time."""
    keys = [responses[0] for responses in choices]
    yield keys
    for position, responses in enumerate(choices):
        for response in responses[1:]:
            yield [*keys[:position], response, *keys[position + 1 :]]


class Built:
    def __init__(self, folder, output=""):
        self.folder, self.output = folder, output
        self.instructor, self.students = folder / "instructor", folder / "students"

    @cached_property
    def stored(self):
        return json.loads((self.folder / "release.json").read_text())

    @cached_property
    def release(self):
        """The release, with each cause and text written out where it is used, and each part's kind beside its rule."""
        release = copy.deepcopy(self.stored)
        causes = [dict(zip(("mistakes", "feedback", "credit"), cause, strict=True)) for cause in release["causes"]]
        parts = [part for variant in release["variants"].values() for part in variant["parts"]]
        parts += [part["as_choice"] for part in parts if "as_choice" in part]
        for holder in (*release["variants"].values(), *parts):
            for name in holder.keys() & {"title", "prompt", "solution", "ask", "instruction"}:
                wording, figures = release["wordings"][holder[name][0]], holder[name][1].split()
                holder[name] = "".join(piece + figure for piece, figure in zip(wording, [*figures, ""], strict=True))
        for part in parts:
            rule = part["rule"]
            part["kind"] = rule["kind"]
            rule["wrong"] = [{"answer": answer, **causes[cause]} for answer, cause in rule.get("wrong", ())]
            for option in part.get("options", ()):
                option |= causes[option["cause"]] if "cause" in option else {}
        return release

    @property
    def papers(self):
        return self.release["papers"]

    @property
    def losses(self):
        return (self.instructor / "loss-report.txt").read_text()

    @property
    def takers(self):
        """Each student's paper, or each version under its own label."""
        students = {student["id"]: student["paper"] for student in self.release.get("students", ())}
        return students or {label: label for label in self.release["papers"]}

    def variants_on(self, paper):
        return [self.release["variants"][name] for name in self.release["papers"][paper]["variants"]]

    def is_reported(self, platform, loss, name):
        lines = (line for line in self.losses.splitlines() if line.startswith(platform) and loss in line)
        return any(name in line[line.rindex("(") + 1 : -2].split(", ") for line in lines)

    def graded(self, responses, *, students=None, **options):
        """Grade a file in a copy of the release, and return the marks by student, question and part.

        `students` puts a made-up class in place of the roster, by giving each one's paper.
        """
        release = dict(self.stored)
        if students:
            release["students"] = [{"id": name, "paper": paper} for name, paper in students.items()]
        folder = Path(tempfile.mkdtemp(dir=self.folder.parent))
        (folder / "release.json").write_text(json.dumps(release))
        (folder / "responses.csv").write_text(responses if isinstance(responses, str) else csv_of(responses))
        grades = quizgen.grade(folder, folder / "responses.csv", **options)
        self.scores = {row["student"]: row for row in table(grades / "scores.csv")}
        marks = {(row["student"], row["question"], row["part"]): row for row in table(grades / "marks.csv")}
        shutil.rmtree(folder)
        return marks
