"""A question whose names, calls and parts have been checked, with its expressions parsed and put in order."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from importlib import resources

from quizgen.authoring.data_files import DATA_FILE
from quizgen.authoring.documents import Address, Document
from quizgen.authoring.fields import check_format, field_names, lower_case, validate
from quizgen.authoring.macro_files import in_markdown
from quizgen.authoring.question_fields import PartFields, QuestionFields
from quizgen.errors import MathError, QuizgenError, suggestion
from quizgen.expressions.language import NAMED_VALUES, WORDS, Expression, parse
from quizgen.expressions.shapes import Shape
from quizgen.marking.declarations import read_shape
from quizgen.marking.matrix_points import MAX_SIZES
from quizgen.solvers.registry import FUNCTIONS, SHIPPED_ONLY, WITH_PLUG_INS, Library

DRAWS = frozenset({"integer", "choice", "decimal", "integers", "distinct_integers", "shuffled", "sample", "points"})
DRAWS |= {"integer_matrix", "distribution", "acyclic_graph"}
MAX_NAMES = 500
MAX_CHAIN = 60
Written = Expression | str
"""An expression, or words that stand for themselves."""

Interval = tuple[Expression, Expression]
Kinds = Mapping[str, type[PartFields]]

_NAME = re.compile(r"[^\W\d_]\w*")
_CELL_VALUE = re.compile(
    r"[-+−]?[0-9.]+(e[-+]?[0-9]+)?([/^][0-9]+)?|true|false|-?inf|\[.*\]|(?P<call>\w+)\(.*\)", re.I | re.S
)


@dataclass(frozen=True)
class Question:
    id: str
    document: Document
    fields: QuestionFields
    images: Mapping[str, str]
    """Its images and data files in base 64, by the names that it uses."""
    params: dict[str, Written | tuple[dict[str, Written], ...]]
    symbols: dict[str, Interval | Shape]
    """With the sizes of the vectors and matrices."""
    steps: dict[str, Expression]
    """In the order of use. An `answer` that is more than a name is a step too, named after its part."""
    addresses: dict[str, Address]
    """Where each name is defined."""
    needs: dict[str, frozenset[str]]
    """For each name, itself and every name that its steps lead back to. A param is given, so it needs no other."""
    answers: dict[str, str]
    """The name that holds each part's answer."""

    @property
    def title(self) -> str:
        return self.fields.title or self.id

    @property
    def library(self) -> Library:
        """What its expressions call. A plug-in may take a name such as `entropy`, but not in a shipped question."""
        return SHIPPED_ONLY if self._is_shipped else WITH_PLUG_INS

    @cached_property
    def _is_shipped(self) -> bool:
        file = resources.files("quizgen.question_banks") / f"{self.id}.yaml"
        with suppress(OSError, ValueError):
            return ".." not in self.id and self.id[:1] != "/" and file.read_text("utf-8") == self.document.text
        return False


def value_or_words(source: str, names: Collection[str]) -> Written:
    """Read `d + 1` as an expression, but `no`, `spam filter` and `1:30` as themselves."""
    words = "$" in source or not re.search(r"""[()\[\]+*/^<>="]|\s-\s|[0-9],[0-9]|^'""", source)
    try:
        expression = parse(source)
    except MathError:
        if words:
            return source
        raise
    return source if words and expression.names - set(names) - set(NAMED_VALUES) else expression


def read_question(question_id: str, document: Document, images: Mapping[str, str], kinds: Kinds) -> Question:
    if "questions" in document.data or "sections" in document.data:
        raise document.error('this is an exam, not a question. Give it to "quizgen build".')
    check_format(document)
    document = in_markdown(document)
    data = dict(document.data)
    if isinstance(data.get("parts"), dict):
        data["parts"] = {name: _part_fields(document, name, kinds) for name in data["parts"]}
    return _Checker(document, validate(QuestionFields, document, data)).question(question_id, images)


def _part_fields(document: Document, part_id: str, kinds: Kinds) -> PartFields:
    """Read a part with the fields of its own kind."""
    written, at = document.data["parts"][part_id], ("parts", part_id)
    if not isinstance(written, dict):
        return validate(PartFields, document, written, at)
    known = {name for fields in kinds.values() for name in field_names(fields)}
    kind = str(lower_case(written.get("kind", "")))
    if "kind" not in written:
        # A misspelt field also leaves the right one missing, and the misspelling is the cause.
        return validate(PartFields, document, {name: written[name] for name in written.keys() - known}, at)
    if kind not in kinds:
        *others, last = (f'"{name}"' for name in kinds)
        message = f'"kind" must be {", ".join(others)} or {last}, not "{kind}".{suggestion(kind, kinds)}'
        raise document.error(message, *at, "kind")
    for name in sorted(written.keys() & known - set(field_names(kinds[kind]))):
        raise document.error(f'"{name}" does not apply to a {kind} part.', *at, name)
    return validate(kinds[kind], document, written, at)


class _Checker:
    def __init__(self, document: Document, fields: QuestionFields) -> None:
        self.document, self.fields = document, fields
        self.addresses: dict[str, Address] = {}
        self.uses: dict[str, set[str]] = {}
        for group, names in (("params", fields.params), ("symbols", fields.symbols), ("steps", fields.steps)):
            for name in names:
                self._define(name, (group, name))
        self.shapes = {name: self._shape(name, text) for name, text in fields.symbols.items() if isinstance(text, str)}
        self.sizes = {size: name for name, shape in self.shapes.items() for size in shape.size if size != "1"}
        for size, owner in self.sizes.items():
            if size in self.shapes or size in fields.params or size in fields.steps:
                message = f'"{size}" is a size of "{owner}", and stays symbolic. Give the other "{size}" another name.'
                raise document.error(message, "symbols", owner)
            if size not in fields.symbols:
                self._define(size, ("symbols", owner))
        if len(self.sizes) > MAX_SIZES:
            raise document.error(f"vectors and matrices may have at most {MAX_SIZES} different sizes.", "symbols")

    def _shape(self, name: str, declaration: str) -> Shape:
        try:
            return read_shape(declaration)
        except MathError as error:
            raise self.document.error(f'symbol "{name}": {error.message}.', "symbols", name) from None

    def _define(self, name: str, address: Address) -> None:
        if not _NAME.fullmatch(name) or name in WORDS or name in ("true", "false", "inf", "response"):
            raise self.document.error(
                f'"{name}" cannot be a name. Use letters, digits and "_", and no reserved word.', *address
            )
        if name in self.addresses:
            first = self.document.place(*self.addresses[name]).line
            raise self.document.error(f'"{name}" is defined twice, here and on line {first}.', *address)
        if len(self.addresses) == MAX_NAMES:
            raise self.document.error(f"a question may define at most {MAX_NAMES} names.", *address)
        self.addresses[name], self.uses[name] = address, set()

    def value(
        self, source: str, what: str, address: Address, *, words: bool = True, also: Collection[str] = ()
    ) -> Written:
        """Parse an expression and check each name and call in it. `also` allows further ones."""
        try:
            value = value_or_words(source, self.addresses) if words else parse(source)
        except MathError as error:
            typeset = " Type a plain - or a straight quote in place of the typeset one."
            hint = typeset * bool(re.search("[–—“”‘’]", source))
            raise self.document.error(f"{what}: {error.message.rstrip('.')}.{hint}", *address) from None
        if isinstance(value, str):
            return value
        for name in sorted(value.names - {*self.addresses, *NAMED_VALUES, *also}):
            hint = suggestion(name, self.addresses)
            raise self.document.error(f'{what} uses "{name}", which is not defined.{hint}', *address)
        for name in sorted(value.calls - {*FUNCTIONS, *also}):
            hint = suggestion(name, {*FUNCTIONS, *DRAWS}) or " If it is a plug-in's, name the file with --plugin."
            problem = (
                'which draws at random. Move that to "params".' if name in DRAWS else f"which is not a function.{hint}"
            )
            raise self.document.error(f'{what} calls "{name}", {problem}', *address)
        if len(address) > 1 and address[0] in ("params", "symbols", "steps"):
            self.uses[str(address[1])] |= value.names & self.addresses.keys()
        return value

    def expression(self, source: str, what: str, address: Address, also: Collection[str] = ()) -> Expression:
        self.value(source, what, address, words=False, also=also)
        return parse(source)

    def question(self, question_id: str, images: Mapping[str, str]) -> Question:
        fields = self.fields
        params = {name: self._param(name, rows) for name, rows in fields.params.items()}
        symbols: dict[str, Interval | Shape] = {
            name: self.shapes[name] if isinstance(written, str) else self._symbol(name, *written)
            for name, written in fields.symbols.items()
        }
        symbols |= {size: (parse("1"), parse("inf")) for size in self.sizes if size not in symbols}
        steps = {name: self.expression(text, f'step "{name}"', ("steps", name)) for name, text in fields.steps.items()}
        for index, condition in enumerate(fields.where):
            self.expression(condition, '"where"', ("where", index))
        for part_id, part in fields.parts.items():
            self._part(part_id, part)
        self._mistakes()
        for name in fields.labels:
            self.known(name, {*self.addresses, *fields.parts}, '"labels"', ("labels", name))
        for index, example in enumerate(fields.examples):
            for name in example.pins:
                self.known(name, fields.params, "the example", ("examples", index, "with", name))
            for name in example.expect:
                self.known(name, {*fields.parts, *fields.steps}, "the example", ("examples", index, "expect", name))
        sources = {id_: part.key_source(self.addresses) for id_, part in fields.parts.items()}
        answers = {id_: self._answer(id_, source, steps) for id_, source in sources.items() if source}
        needs = self._needs()
        steps = {name: steps[name] for name in needs if name in steps}
        return Question(
            question_id, self.document, fields, images, params, symbols, steps, self.addresses, needs, answers
        )

    def known(self, name: str, known: Collection[str], what: str, address: Address) -> None:
        if name not in known:
            raise self.document.error(
                f'{what} names "{name}", which is not defined.{suggestion(name, known)}', *address
            )

    def _symbol(self, name: str, low: str, high: str) -> tuple[Expression, Expression]:
        what, address = f'the range of "{name}"', ("symbols", name)
        return self.expression(low, what, address), self.expression(high, what, address)

    def _param(self, name: str, rows: list[dict[str, str]]) -> Written | tuple[dict[str, Written], ...]:
        what = f'param "{name}"'
        if "" in rows[0]:
            return self.value(rows[0][""], what, ("params", name), also={*DRAWS, DATA_FILE})
        for index, row in enumerate(rows):
            for cell in sorted(row.keys() ^ rows[0].keys()):
                raise self.document.error(f'only some rows of "{name}" have "{cell}".', "params", name, index)
        return tuple(
            {cell: self._cell(text, what, ("params", name, index, cell)) for cell, text in row.items()}
            for index, row in enumerate(rows)
        )

    def _cell(self, text: str, what: str, address: Address) -> Written:
        """A cell is prose unless it is plainly a number, a list or a call, so that "10-601" is not a difference."""
        match = _CELL_VALUE.fullmatch(text)
        if not match or (match["call"] and not self._is_call(text)):
            return text
        return self.value(text, what, address, also=DRAWS)

    def _is_call(self, text: str) -> bool:
        """Say whether a cell calls a known function on defined names. "entropy(Y)" is prose where Y is not defined."""
        try:
            expression = parse(text)
        except MathError:
            return False
        return expression.calls <= {*FUNCTIONS, *DRAWS} and expression.names <= {*self.addresses, *NAMED_VALUES}

    def _part(self, part_id: str, part: PartFields) -> None:
        what, address = f'part "{part_id}"', ("parts", part_id)
        if not re.fullmatch(r"\w[\w.-]{0,59}", part_id):
            raise self.document.error(f'{what} needs a short id of letters, digits, "_" and "-".', *address)
        part.check(_PartChecker(self, part_id))

    def _mistakes(self) -> None:
        for name, mistake in self.fields.mistakes.items():
            what, address = f'mistake "{name}"', ("mistakes", name)
            if "." in name and mistake.set:
                raise self.document.error(f'{what} is named like a solver\'s. Leave the "." out of your own.', *address)
            if "." not in name and mistake.use and not (mistake.set and mistake.say):
                raise self.document.error(
                    f'{what} needs "set" and "say". A solver\'s mistake is named step.name.', *address
                )
            for target, source in mistake.set.items():
                self.known(target, {*self.fields.params, *self.fields.steps}, what, (*address, "set", target))
                self.expression(source, what, (*address, "set", target))

    def _answer(self, part_id: str, source: str, steps: dict[str, Expression]) -> str:
        if source in self.addresses:
            return source
        address = ("parts", part_id, "answer")
        expression = self.expression(source, f'part "{part_id}"', address)
        name = part_id
        while name in self.addresses or name in NAMED_VALUES:
            name += "_answer"
        steps[name], self.addresses[name], self.uses[name] = (
            expression,
            address,
            set(expression.names & self.addresses.keys()),
        )
        return name

    def _needs(self) -> dict[str, frozenset[str]]:
        try:
            order = list(TopologicalSorter({name: sorted(uses) for name, uses in self.uses.items()}).static_order())
        except CycleError as error:
            loop = error.args[1][:0:-1]
            start = loop.index(min(loop, key=list(self.uses).index))
            cycle = loop[start:] + loop[: start + 1]
            message = f"these depend on each other in a cycle: {' → '.join(cycle)}. Define one without the others."
            raise self.document.error(message, *self.addresses[cycle[0]]) from None
        depths: dict[str, int] = {}
        for name in order:
            depths[name] = 1 + max((depths[used] for used in self.uses[name]), default=0)
            if depths[name] > MAX_CHAIN:
                raise self.document.error(f"a chain may have at most {MAX_CHAIN} steps.", *self.addresses[name])
        needs: dict[str, frozenset[str]] = {}

        def visit(name: str) -> frozenset[str]:
            if name not in needs:
                used = [] if name in self.fields.params else [other for other in self.uses if other in self.uses[name]]
                needs[name] = frozenset({name}).union(*map(visit, used))
            return needs[name]

        # The author's order is kept wherever the dependencies allow, for the worked solution.
        for name in self.uses:
            visit(name)
        return needs


class _PartChecker:
    def __init__(self, question: _Checker, part_id: str) -> None:
        self._question, self._id = question, part_id
        self._what, self._at = f'part "{part_id}"', ("parts", part_id)

    def error(self, message: str, *field: str | int) -> QuizgenError:
        return self._question.document.error(f"{self._what} {message}", *self._at, *field)

    def require(self, field: str) -> None:
        if not getattr(self._question.fields.parts[self._id], field):
            raise self.error(f'needs "{field}".')

    def expression(self, source: str, *field: str | int, also: Collection[str] = ()) -> None:
        self._question.expression(source, self._what, (*self._at, *field), also)

    def value(self, source: str, *field: str | int) -> None:
        self._question.value(source, self._what, (*self._at, *field))

    def symbol(self, name: str, field: str) -> None:
        self._question.known(name, self._question.fields.symbols, self._what, (*self._at, field))
