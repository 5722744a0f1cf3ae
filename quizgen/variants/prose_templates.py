"""Filling an author's prose with one draw's values and figures."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from jinja2 import Template, TemplateError, TemplateSyntaxError, meta, nodes

from quizgen.authoring.documents import Address
from quizgen.authoring.images import IMAGE
from quizgen.authoring.questions import Question
from quizgen.errors import MathError, suggestion
from quizgen.expressions.functions import Functions
from quizgen.expressions.language import NAMED_VALUES, Expression, TooSlow, parse
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Value
from quizgen.figures import FIGURES
from quizgen.prose.figures import Figure
from quizgen.variants.code_spans import HIDDEN, hide_shifts
from quizgen.variants.printing import PRINTERS, as_plain, with_values
from quizgen.variants.runs import Run, finished
from quizgen.variants.sandbox import MAX_PROSE, Guard, bounded, sandbox
from quizgen.variants.time_limits import turns

_VALUE = re.compile(r"<<(?![-+])((?:(?!>>|<<).){1,1000})>>|<<(-[^\s](?:(?!>>|<<).){0,1000})>>", re.S)


def _call(function: Callable[..., Value], *args: Value, **named: Value) -> Value:
    return function(*map(finished, args), **{name: finished(value) for name, value in named.items()})


def _plain_pieces(tree: nodes.Template) -> tuple[str | int, ...] | None:
    """Return prose that is only text and expressions as the texts and the expressions' positions."""
    pieces: list[str | int] = []
    for statement in tree.body:
        for node in statement.nodes if isinstance(statement, nodes.Output) else [statement]:
            match node:
                case nodes.TemplateData(data=text):
                    pieces.append(text)
                case nodes.Filter(name="_bounded", node=nodes.Filter(name="_evaluated", node=nodes.Const(value=index))):
                    pieces.append(index)
                case _:
                    return None
    return tuple(pieces)


@dataclass(frozen=True)
class _Compiled:
    template: Template | tuple[str | int, ...]
    """Most prose has no statement or filter, and is filled in half the time without Jinja."""
    names: tuple[str, ...]
    expressions: tuple[Expression, ...]


class _Filling:
    """One piece of prose for one draw. A place is held for each value, until it is known what stands beside it."""

    def __init__(self, compiled: _Compiled, functions: Functions, figures: dict[str, Figure]) -> None:
        self._compiled, self._functions, self._figures = compiled, functions, figures
        self._held: list[Value] = []

    def prose(self, given: dict[str, Value]) -> str:
        pieces, length = [], 0
        for piece in self._pieces(given):
            pieces.append(piece)
            if (length := length + len(piece)) > MAX_PROSE:
                raise MathError(f"prose may have at most {MAX_PROSE:,} characters")
        return with_values("".join(pieces), self._held).replace(HIDDEN, "<<").strip()

    def _pieces(self, given: dict[str, Value]) -> Iterator[str]:
        if isinstance(template := self._compiled.template, tuple):
            return (
                one if isinstance(one, str) else self._hold(bounded(self._evaluate(one, given))) for one in template
            )
        functions = {name: self._functions[name] for name in self._compiled.names if name in self._functions}
        plots = {name: partial(self._plot, one) for name, one in functions.items() if name in FIGURES}
        context = {**NAMED_VALUES, **functions, **plots, **given}
        return template.generate(context, _evaluate=self._evaluate, _print=self._hold, _turns=turns())

    def _hold(self, value: Value) -> str:
        if isinstance(value, Figure):
            return _shown(value, self._figures)
        if isinstance(value, str):
            return value
        self._held.append(value)
        return f"\0{len(self._held) - 1}\0"

    def _evaluate(self, index: int, given: dict[str, Value]) -> Value:
        return finished(self._compiled.expressions[index].evaluate(given, self._functions))

    def _plot(self, plot: Callable[..., Value], /, *args: Value, **named: Value) -> Value:
        """Text that was joined with `~` holds places for its numbers, and a figure needs the numbers."""
        plain = partial(as_plain, held=self._held)
        return plot(*map(plain, args), **{key: plain(one) for key, one in named.items()})


class ProseTemplates:
    """All the prose of one question, compiled once."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._compiled: dict[Address, _Compiled | str] = {}
        self._functions: dict[str, Callable[..., Value]] = {
            **question.library.functions,
            **{
                name: partial(_call, one)
                for name, one in (FIGURES | PRINTERS).items()
                if not question.library.is_plug_in(name)
            },
        }
        fields = question.fields
        texts: dict[Address, str | None] = {("prompt",): fields.prompt, ("solution",): fields.solution}
        texts |= {("mistakes", name, "say"): mistake.say for name, mistake in fields.mistakes.items()}
        for part_id, part in fields.parts.items():
            texts |= {("parts", part_id, *field): text for field, text in part.prose().items()}
        for address, text in texts.items():
            self._compiled[address] = self._compile(text or "", address)

    def _compile(self, text: str, address: Address) -> _Compiled | str:
        if not re.search("<[<%#]", text):
            return text.strip()
        expressions: list[Expression] = []

        def delegate(match: re.Match[str]) -> str:
            """Hand a value to the expression language, so that `^` works. Jinja keeps what uses its filters."""
            try:
                expression = parse(match[1] or match[2])
            except MathError:
                return match[0]
            if "loop" in expression.names or expression.calls - self._functions.keys():
                return match[0]
            expressions.append(expression)
            defined = self.question.needs
            names = sorted(name for name in expression.names if name in defined or name not in NAMED_VALUES)
            given = ", ".join(f"{name!r}, {name}" for name in names)
            # The line breaks stay, so that a later error keeps its line number.
            return f"<< {len(expressions) - 1} | _evaluated({given})" + "\n" * match[0].count("\n") + " >>"

        error = partial(self.question.document.error)
        try:
            tree = sandbox().parse(_VALUE.sub(delegate, hide_shifts(text, self.question.needs)))
            tree = Guard().visit(tree).set_environment(sandbox())
            names = meta.find_undeclared_variables(tree)
            template = (names <= self.question.needs.keys() and _plain_pieces(tree)) or sandbox().from_string(tree)
        except TemplateSyntaxError as failure:
            raise error(
                f"the prose cannot be read: {str(failure.message).rstrip('.')}.", *address, offset=failure.lineno - 1
            ) from None
        except MathError as failure:
            raise error(f"{failure.message}.", *address) from None
        except (RecursionError, SyntaxError):
            raise error("the prose is nested too deeply.", *address) from None
        known = {*self.question.needs, *self._functions, *NAMED_VALUES}
        for use in tree.find_all(nodes.Name):
            if use.name in names - known:
                hint = suggestion(use.name, self.question.needs) or suggestion(use.name, known)
                raise error(
                    f'the prose uses "{use.name}", which is not defined.{hint}', *address, offset=use.lineno - 1
                )
        return _Compiled(template, tuple(names), tuple(expressions))

    def fill(self, address: Address, run: Run, figures: dict[str, Figure]) -> str:
        """Return the prose at this address. The figures that it shows are added to `figures`."""
        compiled = self._compiled[address]
        if isinstance(compiled, str):
            return self._with_images(compiled, figures)
        given = {name: run[name] for name in compiled.names if name in self.question.needs}
        try:
            return self._with_images(_Filling(compiled, self._functions, figures).prose(given), figures)
        except TimeoutError as error:
            raise self.question.document.error(f"{error}. Move the work to a step.", *address) from None
        except (Tie, TooSlow) as error:
            raise run.failure("the prose", error, address) from None
        except (MathError, TemplateError, TypeError, ValueError, ArithmeticError, IndexError) as error:
            raise run.fault(f"the prose fails: {str(error).rstrip('.')}.", address) from None

    def _with_images(self, text: str, figures: dict[str, Figure]) -> str:
        def shown(match: re.Match[str]) -> str:
            name, data = match["name"], self.question.images.get(match["name"])
            if data is None:
                return match[0]
            if name.lower().endswith(".svg"):
                return _shown(Figure(match["alt"], "svg", base64.b64decode(data).decode(errors="replace")), figures)
            return _shown(Figure(match["alt"], "png" if name.lower().endswith(".png") else "jpg", data), figures)

        return IMAGE.sub(shown, text) if self.question.images else text


def _shown(figure: Figure, figures: dict[str, Figure]) -> str:
    name = hashlib.blake2b((figure.alt + figure.data).encode(), digest_size=8).hexdigest()
    figures[name] = figure
    alt = re.sub(r"([\[\]\\$*_`])", r"\\\1", " ".join(figure.alt.split()))
    return f"![{alt}](figure:{name})"
