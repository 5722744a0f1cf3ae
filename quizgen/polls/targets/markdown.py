"""A poll as Markdown with `$…$` math: one file to post, and one with the keys."""

from __future__ import annotations

import re
import textwrap
from functools import partial

from quizgen.polls.plain_text import FIGURE, polls_of
from quizgen.polls.tallies import tally
from quizgen.polls.targets import Export
from quizgen.releases.model import Release
from quizgen.templating import render


def write(release: Release) -> Export:
    known = {name: figure for variant in release.variants.values() for name, figure in variant.figures.items()}
    files: dict[str, str | bytes] = {}

    def linked(folder: str, image: re.Match[str]) -> str:
        """Point an image at a file beside the page, so that students get only the figures that their page shows."""
        if (figure := known.get(image[1])) is None:
            return image[0]
        path = f"figures/{image[1]}.{figure.format}"
        files[f"{folder}/{path}"] = figure.content
        return image[0].replace(f"(figure:{image[1]})", f"({path})")

    for folder, name in (("students", "polls"), ("instructor", "answers")):
        page = render(
            "polls/polls.md",
            release=release,
            polls=[(poll, tally(poll.part, ())) for poll in polls_of(release)],
            keys=folder == "instructor",
            nested=lambda prose: textwrap.indent(prose, "  ").lstrip(),
        )
        files[f"{folder}/{name}.md"] = ""
        files[f"{folder}/{name}.md"] = FIGURE.sub(partial(linked, folder), page)
    return Export(files)
