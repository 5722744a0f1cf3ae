"""The targets of a build, and what each can express."""

from __future__ import annotations

from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quizgen.errors import QuizgenError, suggestion

if TYPE_CHECKING:
    from quizgen.releases.model import Release
    from quizgen.variants.model import Part

STUDENTS, INSTRUCTOR = "students", "instructor"


@dataclass(frozen=True, slots=True)
class Target:
    module: str
    """Defines `write(release, folder)`, which returns sentences for the loss report, and may define `settle`."""
    as_choice: tuple[str, ...] = ()
    """The kinds of part that the platform cannot mark when typed, and so asks as a choice."""
    select_scoring: str = ""
    """How the platform scores a `select` part, whatever the part says."""
    on_paper: bool = False
    """Whether people read the answers, and so need the exam-day files."""

    def asked(self, part: Part) -> Part:
        return part.as_choice if part.as_choice and part.kind in self.as_choice else part

    def load(self) -> Any:
        return import_module(f"quizgen.targets.{self.module}")


TARGETS = {
    "canvas": Target("canvas.package", as_choice=("formula", "labelling"), select_scoring="per_option"),
    "gradescope": Target("gradescope.files", as_choice=("formula", "labelling"), select_scoring="all_or_nothing"),
    "pdf": Target("paper.pdf", on_paper=True),
    "latex": Target("paper.latex", on_paper=True),
    "html": Target("paper.html", on_paper=True),
}


def _targets(release: Release) -> list[Target]:
    for name in release.targets:
        if name not in TARGETS:
            raise QuizgenError(f'"{name}" is not one of the targets, {", ".join(TARGETS)}.{suggestion(name, TARGETS)}')
    return [target for name, target in TARGETS.items() if name in release.targets]


def settled(release: Release) -> Release:
    """Record what the targets decide from the class as a whole, such as where the answer boxes go.

    A student who is added later then cannot change what the others were given.
    """
    for target in _targets(release):
        if settle := getattr(target.load(), "settle", None):
            release = replace(release, export_options=release.export_options | settle(release))
    return release


def write_targets(release: Release, folder: Path) -> list[str]:
    """Write every target into an empty folder, and return the loss report."""
    from quizgen.targets.losses import report_text
    from quizgen.targets.output import save

    targets = _targets(release)
    losses = [sentence for target in targets for sentence in target.load().write(release, folder)]
    if any(target.on_paper for target in targets):
        from quizgen.targets.paper.exam_day import write_exam_day

        write_exam_day(release, folder)
    losses = list(dict.fromkeys(losses))
    if targets:
        save(folder / INSTRUCTOR / "loss-report.txt", report_text(losses))
    return losses
