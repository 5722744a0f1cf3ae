"""The tools that a poll can be written for."""

from __future__ import annotations

from dataclasses import dataclass, field
from importlib import import_module

from quizgen.polls.plain_text import Poll
from quizgen.releases.model import Release
from quizgen.targets.typesetter import Typesetter

# name: (module, what to do with the file). The module defines `write(release)`, which returns an `Export`.
TARGETS = {
    "google-forms": ("forms", "paste it into a new project at script.google.com and run createPoll"),
    "poll-everywhere": ("poll_everywhere", "import it under Activities"),
    "kahoot": ("kahoot", "import it as a spreadsheet in the kahoot creator"),
    "canvas": ("canvas", "import it as a QTI .zip file in the course's settings"),
    "slides": ("slides", "for the projector: it marks the toxic option and shows the answers"),
    "markdown": ("markdown", "safe to post; the keys are in instructor/answers.md"),
}


@dataclass(frozen=True)
class Export:
    files: dict[str, str | bytes]
    """By their paths in the poll's folder, the main one first. None if no poll fits."""
    notes: list[str] = field(default_factory=list)
    unfit: list[str] = field(default_factory=list)
    """Each poll that is not in the files because it is past the tool's limits, with the reason."""


def export_for(target: str, release: Release) -> Export:
    export: Export = import_module(f"{__name__}.{TARGETS[target][0]}").write(release)
    return export


def pictures(poll: Poll, release: Release) -> dict[str, bytes]:
    """Return the figures of a poll's question as PNG files, by name."""
    figures = list(poll.figures.values())
    typesetter = Typesetter(release.export_options.get("font", "")) if figures else None
    return {
        f"poll-{poll.label}{f'-{number}' if len(figures) > 1 else ''}.png": typesetter.figure(figure, "png")
        for number, figure in enumerate(figures, 1)
        if typesetter
    }


def loose_pictures(tool: str, polls: list[Poll], release: Release) -> Export:
    """Return the figures as files of their own, for a tool whose import holds none."""
    files = {f"instructor/figures/{name}": png for poll in polls for name, png in pictures(poll, release).items()}
    note = f"{tool} imports no pictures. Add these to their polls: {', '.join(files)}."
    return Export({**files}, [note] if files else [])
