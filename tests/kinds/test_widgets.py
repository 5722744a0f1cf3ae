"""A new widget takes its class, and then the places that mypy lists. These tests keep choices where mypy sees them."""

import ast
import re
from pathlib import Path
from typing import get_args

import quizgen
from quizgen.marking.widgets import Widget
from quizgen.templating import TEMPLATES

WIDGETS = {widget.__name__ for widget in get_args(Widget)}
SOURCES = {
    path: text
    for path in Path(quizgen.__file__).parent.rglob("*.py")
    if "service" not in path.parts and "widget" in (text := path.read_text(encoding="utf-8"))
}


def open_matches(source):
    """Yield the lines of each `match` on widgets that does not end in `assert_never`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Match):
            classes = {name for case in node.cases for name in re.findall(r"(\w+)\(", ast.unparse(case.pattern))}
            if classes & WIDGETS and "assert_never" not in ast.unparse(node.cases[-1].body[0]):
                yield node.lineno


def test_every_match_on_widgets_is_exhaustive():
    assert list(open_matches("match w:\n case Pick(): pass\n case _: pass")) == [1]
    matching = {path: text for path, text in SOURCES.items() if "match " in text}
    assert [f"{path}:{line}" for path, text in matching.items() for line in open_matches(text)] == []


def test_no_code_or_template_tells_widgets_apart_by_name():
    templates = {
        path: path.read_text("utf-8", "replace") for path in TEMPLATES.glob("*/*.*") if "service" not in path.parts
    }
    assert [path for path, text in (SOURCES | templates).items() if re.search(r"widget\.name\b", text)] == []
