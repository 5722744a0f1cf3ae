"""A summary of each assignment's grades, kept in its folder, so that the gradebook need not grade the term again."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from quizgen.course.model import ExamDefaults
from quizgen.course.study.observations import Observation, observation_from_json, observations_of
from quizgen.course.work import Results, Work, results_of, work_from_json
from quizgen.files import write_atomically
from quizgen.grading.results import counted
from quizgen.releases.model import Release
from quizgen.workflows.grade import Gradebook

_FILE_NAME = ".summary.json"
_FORMAT = 1
Answers = Mapping[str, Sequence[tuple[float | None, int]]]
"""By student, the time of each answer and the number of its outcome."""


@dataclass(frozen=True)
class Summary:
    defaults: ExamDefaults
    results: Results
    outcomes: list[Observation]
    """The distinct observations, without their times. A class repeats a few of them thousands of times."""
    answers: Answers
    questions: dict[str, str]
    """The text of each question file."""
    students: tuple[str, ...]
    """The ids of all who have a paper."""
    left_out: tuple[str, ...] = ()
    """Those who had dropped, and so were not graded."""
    notes: tuple[str, ...] = ()


def exam_defaults(release: Release) -> ExamDefaults:
    return ExamDefaults(release.title, release.minutes, release.opens, release.closes)


def number_outcomes(observations: Mapping[str, Iterable[Observation]]) -> tuple[list[Observation], Answers]:
    numbers: dict[Observation, int] = {}
    answers = {
        student: [(seen.time, numbers.setdefault(seen._replace(time=None), len(numbers))) for seen in own]
        for student, own in observations.items()
    }
    return list(numbers), answers


def summarise_exam(book: Gradebook) -> Summary:
    release, grades = book.release, book.grades
    is_collected = any(file.submissions for file in book.records.responses) or any(own.parts for own in grades.students)
    results = results_of(release, grades, is_collected=is_collected)
    # A correction took these students out of this assignment, though they are still in the course.
    withdrawn = dict.fromkeys(book.records.withdrawn.difference(book.records.dropped), Work("excused"))
    return Summary(
        exam_defaults(release),
        replace(results, work={**results.work, **withdrawn}),
        *number_outcomes({result.student.id: observations_of(release, result, "") for result in grades.students}),
        release.sources.questions,
        tuple(student.id for student in (*release.students, *release.withdrawn)),
        book.records.dropped,
        (f"{counted(len(grades.review), 'item')} to review, in its grades/review.csv.",) if grades.review else (),
    )


def stamp_of(paths: Iterable[Path], *settings: object) -> str:
    """Return text that changes whenever one of these files or settings does."""
    states = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.is_file()]
    return repr((_FORMAT, states, settings))


def save_summary(folder: Path, stamp: str, summary: Summary) -> None:
    results = summary.results
    stored = {
        "stamp": stamp,
        "defaults": summary.defaults,
        "results": (results.points, results.work, results.missing, results.polls, results.free_polls),
        "outcomes": summary.outcomes,
        "answers": summary.answers,
        "rest": (summary.questions, summary.students, summary.left_out, summary.notes),
    }
    write_atomically(folder / _FILE_NAME, json.dumps(stored, default=datetime.isoformat).encode())


def load_summary(folder: Path, stamp: str) -> Summary | None:
    """Return None unless there is a sound summary of the files as they are now."""
    try:
        stored = json.loads((folder / _FILE_NAME).read_bytes())
        if stored["stamp"] != stamp:
            return None
        title, minutes, *dates = stored["defaults"]
        opens, closes = (date and datetime.fromisoformat(date) for date in dates)
        points, work, *policy = stored["results"]
        questions, students, left_out, notes = stored["rest"]
        return Summary(
            ExamDefaults(title, minutes, opens, closes),
            Results(points, {student: work_from_json(own) for student, own in work.items()}, *policy),
            list(map(observation_from_json, stored["outcomes"])),
            stored["answers"],
            questions,
            tuple(students),
            tuple(left_out),
            tuple(notes),
        )
    except (OSError, ValueError, LookupError, TypeError):
        return None
