"""Telling `<<` in a piece of code from the `<<` that opens a value."""

from __future__ import annotations

import re
from collections.abc import Collection

from jinja2 import TemplateError, nodes

from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.variants.sandbox import sandbox

HIDDEN = "\x01"
"""Stands for a `<<` that is text, while Jinja fills the prose."""
_CODE = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:\n[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|<<(?:(?!>>|<<|`)[^\n])*>>|(?<![`\\])(?P<ticks>`+)(?!`)(?:(?!\n\n).){1,2000}?(?<!`)(?P=ticks)(?!`)",
    re.S | re.M,
)
_OPENING = re.compile(r"<<(?:((?:(?!>>|<<).){1,1000})>>)?")
_BOUND = re.compile(r"<%[-+]?\s*(?:for|set)\s+([\w\s,()]{1,200}?)\s*(?:\bin\b|=)")


def _names_in(inside: str) -> set[str]:
    try:
        expression = parse(inside)
    except MathError:
        try:
            return {use.name for use in sandbox().parse(f"<<{inside}>>").find_all(nodes.Name)}
        except (TemplateError, RecursionError):
            return set()
    return {*expression.names, *expression.calls}


def hide_shifts(prose: str, names: Collection[str]) -> str:
    """Hide each `<<` in code, unless it opens a whole value that uses one of these names, or one set in the prose."""
    if "`" not in prose and "~~~" not in prose:
        return prose
    known = {*names, "loop", *re.findall(r"\w+", " ".join(_BOUND.findall(prose)))}

    def opening(match: re.Match[str]) -> str:
        is_value = match[1] and not known.isdisjoint(_names_in(match[1]))
        return match[0] if is_value else HIDDEN + match[0][2:]

    def code(match: re.Match[str]) -> str:
        if not (match["fence"] or match["ticks"]):
            return match[0]
        # Files already write a literal << as the value "<<".
        return _OPENING.sub(opening, re.sub(r"""<<\s*(["'])<<\1\s*>>""", HIDDEN, match[0]))

    return _CODE.sub(code, prose)
