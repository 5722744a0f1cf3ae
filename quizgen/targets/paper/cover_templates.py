"""An instructor's own Jinja templates for the cover and the header. What they produce is prose."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import count

from jinja2 import Template, TemplateError, TemplateSyntaxError, meta

from quizgen.errors import MathError, Place, QuizgenError, suggestion
from quizgen.prose.math import math_faults
from quizgen.prose.tree import literally
from quizgen.variants.sandbox import MAX_PROSE, Guard, sandbox


class Prose(str):
    """A value that is Markdown already, and so is printed without escapes."""


def _printed(value: object) -> str:
    return value if isinstance(value, Prose) else literally(str(value))


@lru_cache(maxsize=8)
def _compiled(source: str, names: frozenset[str], place: Place) -> Template:
    environment = sandbox().overlay("{%", "%}", "{{", "}}", "{#", "#}")
    tree = Guard().visit(environment.parse(source)).set_environment(environment)
    for name in sorted(meta.find_undeclared_variables(tree) - names):
        hint = suggestion(name, names) or f" It may use {', '.join(sorted(names))}."
        raise QuizgenError(f'"{name}" is not defined.{hint}', place)
    return environment.from_string(tree)


def filled(what: str, source: str, values: Mapping[str, object]) -> str:
    """Return a template's prose. `what` names it in messages."""
    place, prose = Place(f"the {what} template"), ""
    try:
        for piece in _compiled(source, frozenset(values), place).generate(values, _print=_printed, _turns=count()):
            prose += piece
            if len(prose) > MAX_PROSE:
                raise MathError(f"prose may have at most {MAX_PROSE:,} characters")
    except TemplateSyntaxError as error:
        raise QuizgenError(f"{str(error.message).rstrip('.')}.", Place(place.file, error.lineno)) from None
    except (MathError, TemplateError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
        raise QuizgenError(f"{str(error).rstrip('.')}.", place) from None
    for fault in math_faults(prose):
        raise QuizgenError(fault, place)
    return prose.strip()
