"""Fetching a quiz's Student Analysis report."""

from __future__ import annotations

from quizgen.errors import QuizgenError
from quizgen.grading.response_files import parse_responses
from quizgen.releases.model import Release
from quizgen.releases.tables import parse_rows
from quizgen.targets.canvas.api.client import Course, Refusal
from quizgen.targets.canvas.api.quizzes import the_quiz
from quizgen.targets.canvas.api.replies import Quiz, Report
from quizgen.targets.canvas.results import CLASSIC, NEW_QUIZZES

_BEING_MADE = 409


def pull(course: Course, release: Release, number: int | None) -> tuple[str, bytes]:
    """Return a name for the report of every submitted attempt, and its content."""
    quiz = the_quiz(course, release, number)
    report, name = _student_analysis(course, quiz), f"Canvas's report of quiz {quiz.id}"
    if len(parse_rows(report, name, lambda headings: 1, strict=False)) == 1 and not report.lstrip().startswith(b"<"):
        raise QuizgenError(f"nobody has submitted quiz {quiz.id} yet.")
    # A report that cannot be read must not replace one that could.
    parse_responses((NEW_QUIZZES, CLASSIC), release, report, name)
    return f"canvas-quiz-{quiz.id}.csv", report


def _student_analysis(course: Course, quiz: Quiz) -> bytes:
    path, job = f"quizzes/{quiz.id}/reports", "the report"
    order = {"quiz_report": {"report_type": "student_analysis", "includes_all_versions": True}}

    def ordered() -> Report | None:
        try:
            return course.send(Report, path, order)
        except Refusal as refusal:
            # One that is already under way may lack the latest attempts. Asked again, Canvas decides whether it does.
            if refusal.status == _BEING_MADE:
                return None
            raise

    report = course.wait_for(job, ordered)
    if report.file is None and report.progress_url:
        progress = course.finished(job, report.progress_url)
        if progress.workflow_state != "completed":
            reason = course.site.quoted(progress.message or "no reason given").rstrip(".")
            raise QuizgenError(f"Canvas failed to make the report: {reason}. Pull again.")
    file = report.file or course.wait_for(job, lambda: course.get(Report, f"{path}/{report.id}").file)
    return course.download(file.url)
