"""Fetching a quiz's Student Analysis report into its release's records."""

from __future__ import annotations

from pathlib import Path

from quizgen.canvas.client import Course, Refusal
from quizgen.canvas.quizzes import the_quiz
from quizgen.canvas.replies import Quiz, Report
from quizgen.errors import QuizgenError
from quizgen.files import write_atomically
from quizgen.grading.folder import RECORDS, grade_folder
from quizgen.grading.readers import parse_responses
from quizgen.grading.results import Grades
from quizgen.releases.model import Release
from quizgen.releases.storage import locked
from quizgen.releases.tables import parse_rows

_BEING_MADE = 409


def pull(course: Course, release: Release, folder: Path, number: int | None) -> tuple[Path, Grades]:
    """Import every submitted attempt and grade. Return where the report is kept, and the grades."""
    quiz = the_quiz(course, release, number)
    report, name = _student_analysis(course, quiz), f"Canvas's report of quiz {quiz.id}"
    if len(parse_rows(report, name, lambda headings: 1, strict=False)) == 1 and not report.lstrip().startswith(b"<"):
        raise QuizgenError(f"nobody has submitted quiz {quiz.id} yet.")
    # A report that cannot be read must not replace one that could.
    parse_responses(release, report, name)
    path = (folder / RECORDS).with_name(f"canvas-quiz-{quiz.id}.csv")
    with locked(folder):
        write_atomically(path, report)
        return path, grade_folder(folder, [path])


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
