"""Filling an author's prose with one draw's values and figures."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from jinja2 import Template, TemplateError, TemplateSyntaxError, meta, nodes

from quizgen.authoring.documents import Address
from quizgen.authoring.images import IMAGE
from quizgen.authoring.questions import Question
from quizgen.errors import MathError, suggestion
from quizgen.expressions.language import NAMED_VALUES, Expression, TooSlow, parse
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Value
from quizgen.figures import FIGURES
from quizgen.prose.figures import Figure
from quizgen.variants.code_spans import HIDDEN, hide_shifts
from quizgen.variants.printing import PRINTERS, as_plain, with_values
from quizgen.variants.runs import Run, finished
from quizgen.variants.sandbox import MAX_PROSE, Guard, sandbox
from quizgen.variants.time_limits import turns

_VALUE = re.compile(r"<<(?![-+])((?:(?!>>|<<).){1,1000})>>|<<(-[^\s](?:(?!>>|<<).){0,1000})>>", re.S)


def _call(function: Callable[..., Value], *args: Value, **named: Value) -> Value:
    return function(*map(finished, args), **{name: finished(value) for name, value in named.items()})


@dataclass(frozen=True)
class _Compiled:
    template: Template
    names: tuple[str, ...]
    expressions: tuple[Expression, ...]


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
                if not question.library.replaces(name)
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
            template = sandbox().from_string(tree)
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
        values: list[Value] = []

        def hold(value: Value) -> str:
            if isinstance(value, Figure):
                return _shown(value, figures)
            if isinstance(value, str):
                return value
            values.append(value)
            return f"\0{len(values) - 1}\0"

        def evaluate(index: int, given: dict[str, Value]) -> Value:
            return finished(compiled.expressions[index].evaluate(given, self._functions))

        def draw(plot: Callable[..., Value], /, *args: Value, **named: Value) -> Value:
            """Text that was joined with `~` holds places for its numbers, and a figure needs the numbers."""
            return plot(
                *(as_plain(one, values) for one in args), **{key: as_plain(one, values) for key, one in named.items()}
            )

        known = self.question.needs
        functions = {name: partial(draw, self._functions[name]) for name in compiled.names if name in FIGURES}
        context = {
            name: run[name]
            if name in known
            else functions.get(name) or self._functions.get(name, NAMED_VALUES.get(name))
            for name in compiled.names
        }
        try:
            pieces, length = [], 0
            for piece in compiled.template.generate(context, _evaluate=evaluate, _print=hold, _turns=turns()):
                pieces.append(piece)
                if (length := length + len(piece)) > MAX_PROSE:
                    raise MathError(f"prose may have at most {MAX_PROSE:,} characters")
            return self._with_images(with_values("".join(pieces), values).replace(HIDDEN, "<<").strip(), figures)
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
