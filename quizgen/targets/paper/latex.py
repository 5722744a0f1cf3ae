"""LaTeX to edit by hand: one file for each paper, which XeLaTeX compiles."""

from __future__ import annotations

from functools import cache

from jinja2 import Environment

from quizgen.prose.figures import NO_FIGURES, Figure, Figures
from quizgen.prose.latex import escaped, to_latex
from quizgen.releases.model import Release
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.targets.output import Output, save
from quizgen.targets.paper.booklets import Booklet, booklets, check_math, paper_size, solution_booklets
from quizgen.templating import environment
from quizgen.workers import in_threads


@cache
def _environment() -> Environment:
    """Return Jinja with the delimiters of prose, which leave LaTeX's braces alone."""
    return environment().overlay("<%", "%>", "<<", ">>", "<#", "#>")


def _write_all(release: Release, papers: list[Booklet], folder: Output, *, solutions: bool) -> None:
    used: dict[str, Figure] = {}

    def file_of(figure: Figure) -> str:
        name = f"figures/{figure.digest}.{'pdf' if figure.format == 'svg' else figure.format}"
        used[name] = figure
        return name

    def prose(markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> str:
        return to_latex(markdown, figures, file_of, inline=inline)

    template = _environment().get_template("latex/exam.tex")
    values = {"prose": prose, "text": escaped, "size": paper_size(release)}
    for booklet in papers:
        save(folder / f"{booklet.file}.tex", template.render(values, booklet=booklet, solutions=solutions))
    if used:
        from quizgen.targets.typesetter import Typesetter

        typesetter = Typesetter(release.export_options.get("font", ""))

        def convert(name: str) -> None:
            save(folder / name, typesetter.figure(used[name], "pdf") if name.endswith(".pdf") else used[name].content)

        list(in_threads(convert, list(used), "Converting figures"))


def write(release: Release, folder: Output) -> list[str]:
    check_math(release)
    solutions, losses = solution_booklets(release)
    _write_all(release, booklets(release), folder / STUDENTS / "latex", solutions=False)
    _write_all(release, solutions, folder / INSTRUCTOR / "latex" / "solutions", solutions=True)
    return losses
