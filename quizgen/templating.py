"""The shipped Jinja templates. Files named `.html`, `.xml` or `.svg` escape what they are given."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import resources
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

TEMPLATES = Path(str(resources.files("quizgen.templates")))


@cache
def environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=select_autoescape(("html", "xml", "svg")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def render_pieces(template: str, /, **values: object) -> Iterator[str]:
    return environment().get_template(template).generate(values)


def render(template: str, /, **values: object) -> str:
    return environment().get_template(template).render(values)
