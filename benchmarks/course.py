"""`quizgen course grades` on a whole term."""

from __future__ import annotations

import random
import shutil
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.measuring import QUIZGEN, Figure, run, seconds
from quizgen.course.course_file import parse_course
from quizgen.course.gradebook import grade_course
from quizgen.course.work import Results, Work
from quizgen.releases.model import Student
from quizgen.releases.storage import load_release
from quizgen.tables.writing import write_csv

HOMEWORK, LECTURES, TABLES = 16, 20, 4
STUDENTS = 1_000
_START = datetime(2026, 1, 12, 23, 59, tzinfo=UTC)
_HEAD = """\
title: A term
timezone: UTC
late: {days: 6, most: 3, credit: [0.75, 0.5]}
categories:
  homework: {weight: 60, drop_lowest: 2}
  polls: {weight: 10, drop_lowest: 3}
  projects: {weight: 30}
assignments:
"""


def _course_file(homework: int, lectures: int, tables: int) -> str:
    def due(week: int) -> str:
        return f"due: {_START + timedelta(weeks=week):%Y-%m-%d %H:%M}"

    return _HEAD + "".join(
        [
            *(
                f"  hw{n}: {{use: homework/pac, category: homework, {due(n)}, to: [html], versions: 30}}\n"
                for n in range(homework)
            ),
            *(f"  lecture{n}: {{use: polls/trees, category: polls, to: [markdown]}}\n" for n in range(lectures)),
            *(
                f"  project{n}: {{scores: project.csv, points: 50, category: projects, {due(n)}}}\n"
                for n in range(tables)
            ),
        ]
    )


def _write_term(folder: Path) -> None:
    """One homework and one lecture are built and answered, and their folders are copied for the others."""
    chance, ids, output = random.Random(0), [f"s{n:04}" for n in range(STUDENTS)], folder / "output"
    write_csv(folder / "roster.csv", [("id", "name"), *((student, f"Student {student}") for student in ids)])
    write_csv(folder / "project.csv", [("student", "score"), *((student, chance.randint(20, 50)) for student in ids)])
    (folder / "course.yaml").write_text(_course_file(1, 1, 0))
    run([QUIZGEN, "course", "build", folder])
    for name, file in (("hw0", folder / "answers.csv"), ("lecture0", output / "lecture0" / "results.csv")):
        release, rows = load_release(output / name), [("student", "question", "part", "answer", "submitted")]
        for student in release.students or [Student(student, paper="A") for student in ids]:
            submitted = (_START + timedelta(hours=chance.randint(-100, 30))).isoformat()
            for variant in release.variants_on(student.paper):
                for part in variant.parts:
                    slips = [wrong.answer for wrong in part.rule.wrong if part.options]
                    answer = chance.choice(slips or ["1"]) if chance.random() < 0.25 else part.response
                    rows.append((student.id, variant.slot, part.id, answer, submitted))
        write_csv(file, rows if name == "hw0" else (row[:4] for row in rows))
    run([QUIZGEN, "grade", output / "hw0", folder / "answers.csv"])
    bulk = shutil.ignore_patterns("grades", "students", "instructor", ".*")
    for prefix, count in (("hw", HOMEWORK), ("lecture", LECTURES)):
        for number in range(1, count):
            shutil.copytree(output / f"{prefix}0", output / f"{prefix}{number}", ignore=bulk)
    (folder / "course.yaml").write_text(_course_file(HOMEWORK, LECTURES, TABLES))


def _rules_seconds(students: int) -> float:
    chance, course = random.Random(0), parse_course(_course_file(HOMEWORK, LECTURES, TABLES))
    roster = [Student(f"s{n}") for n in range(students)]
    results = {}
    for name, assignment in course.assignments.items():
        due = assignment.due.timestamp() if assignment.due else 0
        gains = (((due + chance.uniform(-3e5, 1e5), chance.uniform(0, 20)),) for _ in roster)
        work = {student.id: Work("marked", 20, own) for student, own in zip(roster, gains, strict=True)}
        results[name] = replace(Results(20), work=work)
    start = time.process_time()
    grade_course(course, roster, results, {}, time.time())
    return time.process_time() - start


def gradebook(folder: Path, runs: int) -> Iterator[Figure]:
    _write_term(folder)
    command, size = (
        [QUIZGEN, "course", "grades", folder],
        f"{STUDENTS:,} students × {HOMEWORK + LECTURES + TABLES} assignments",
    )
    yield Figure(f"`course grades`, {size}, when every assignment must be graded again", f"{seconds(command, 1):.1f} s")
    usual = seconds(command, runs)
    yield Figure(f"`course grades`, {size}", f"{usual:.2f} s", "under 3 s", usual < 3)
    small, large = _rules_seconds(STUDENTS), _rules_seconds(10 * STUDENTS)
    measured = f"{small:.2f} s and {large:.2f} s of CPU"
    yield Figure("the gradebook's rules alone, for 1,000 and 10,000 students", measured, "linear", large < 15 * small)
