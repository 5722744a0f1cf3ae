"""A web page for each paper, whole in one file."""

from __future__ import annotations

from quizgen.prose.html import to_html
from quizgen.releases.model import Release
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.targets.output import Output, save
from quizgen.targets.paper.booklets import booklets, check_math, solution_booklets
from quizgen.templating import render


def write(release: Release, folder: Output) -> list[str]:
    check_math(release)
    solutions, losses = solution_booklets(release)
    for booklet in booklets(release):
        page = render("html/exam.html", booklet=booklet, prose=to_html, solutions=False)
        save(folder / STUDENTS / "html" / f"{booklet.file}.html", page)
    for booklet in solutions:
        page = render("html/exam.html", booklet=booklet, prose=to_html, solutions=True)
        save(folder / INSTRUCTOR / "html" / "solutions" / f"{booklet.file}.html", page)
    return losses
