"""Fetching the Student Analysis report of each of a release's quizzes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from pydantic import BaseModel

from quizgen.errors import QuizgenError
from quizgen.grading.response_files import parse_responses
from quizgen.releases.model import Release
from quizgen.tables.reading import parse_rows
from quizgen.targets.canvas.api.client import Course, Refusal
from quizgen.targets.canvas.api.quizzes import Placed
from quizgen.targets.canvas.api.replies import NewReport, Progress, Quiz, Report
from quizgen.targets.canvas.results import CLASSIC, NEW_QUIZZES

_BEING_MADE = 409
_JOB = "the report"
_Reply = TypeVar("_Reply", bound=BaseModel)


def pull(course: Course, release: Release, quizzes: Sequence[Placed]) -> dict[str, bytes]:
    """Return the reports of every submitted attempt, each under a name for its file."""
    reports = {}
    for quiz, _, is_new in quizzes:
        # An unpublished version has no attempts, and Canvas may refuse to report on it.
        if len(quizzes) > 1 and not quiz.published:
            continue
        report = _new_student_analysis(course, quiz) if is_new else _student_analysis(course, quiz)
        name = f"Canvas's report of quiz {quiz.id}"
        if len(parse_rows(report, name, lambda headings: 1, strict=False)) > 1 or report.lstrip()[:1] in (b"<", b"["):
            # A report that cannot be read must not replace one that could.
            parse_responses((NEW_QUIZZES, CLASSIC), release, report, name)
            reports[f"canvas-{'new-' * is_new}quiz-{quiz.id}.csv"] = report
    if not reports:
        raise QuizgenError(f"nobody has submitted quiz {', '.join(str(one.quiz.id) for one in quizzes)} yet.")
    return reports


def _ordered(course: Course, model: type[_Reply], path: str, **options: object) -> _Reply:
    def order() -> _Reply | None:
        try:
            return course.send(model, path, {"quiz_report": {"report_type": "student_analysis", **options}})
        except Refusal as refusal:
            # One that is already under way may lack the latest attempts. Asked again, Canvas decides whether it does.
            if refusal.status == _BEING_MADE:
                return None
            raise

    return course.wait_for(_JOB, order)


def _completed(course: Course, path: str) -> Progress:
    progress = course.finished(_JOB, path)
    if progress.workflow_state != "completed":
        reason = course.site.quoted(progress.message or "no reason given").rstrip(".")
        raise QuizgenError(f"Canvas failed to make the report: {reason}. Pull again.")
    return progress


def _student_analysis(course: Course, quiz: Quiz) -> bytes:
    path = f"quizzes/{quiz.id}/reports"
    report = _ordered(course, Report, path, includes_all_versions=True)
    if report.file is None and report.progress_url:
        _completed(course, report.progress_url)
    file = report.file or course.wait_for(_JOB, lambda: course.get(Report, f"{path}/{report.id}").file)
    return course.download(file.url)


def _new_student_analysis(course: Course, quiz: Quiz) -> bytes:
    job = _ordered(course, NewReport, f"{course.new_quizzes}/{quiz.id}/reports", format="csv")
    results = _completed(course, f"/api/v1/progress/{job.id}").results
    if not (isinstance(results, dict) and isinstance(address := results.get("url"), str)):
        raise QuizgenError('Canvas finished the report but named no file. Download "Student Analysis" by hand.')
    return course.download(address)
