"""Jinja for an author's prose: sandboxed, exact in its arithmetic, and bounded in the work that it can do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, nodes, pass_context
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula
from quizgen.expressions.functions import apply, checked_list
from quizgen.expressions.values import Row, Value

MAX_PROSE = 100_000
# Filters that pad or repeat are left out: one call could fill the memory.
_FILTERS = "abs capitalize count first last length list lower max min reverse sort sum title trim unique upper"
_STATEMENTS = (nodes.Template, nodes.Output, nodes.For, nodes.If, nodes.Assign)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"+", "-", "*", "/", "**", "%"})

    def call_binop(self, context: Context, operator: str, left: Value, right: Value) -> Value:
        if operator == "%":
            return numbers.modulo(numbers.number(left), numbers.number(right))
        return apply("^" if operator == "**" else operator, left, right)

    def getattr(self, obj: object, attribute: str) -> object:
        if isinstance(obj, Row):
            return obj[attribute]
        return super().getattr(obj, attribute)

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        harmless = isinstance(obj, LoopContext) or (
            isinstance(obj, numbers.NUMBER_TYPES) and attr in ("numerator", "denominator")
        )
        return harmless and super().is_safe_attribute(obj, attr, value)


@pass_context
def _counted(context: Context, entries: Iterable[Value]) -> Iterator[Value]:
    turns = context["_turns"]
    for entry in entries:
        next(turns)
        yield entry


def bounded(value: Value | list[Value]) -> Value:
    if isinstance(value, str) and len(value) > MAX_PROSE:
        raise MathError(f"prose may have at most {MAX_PROSE:,} characters")
    return checked_list(tuple(value)) if isinstance(value, (list, tuple)) else value


class Guard(NodeTransformer):
    """Rewrite a parsed template so that loops are counted, values stay bounded and decimals are exact."""

    def visit(self, node: nodes.Node, *args: object, **kwargs: object) -> Any:
        if (isinstance(node, nodes.Stmt) and not isinstance(node, _STATEMENTS)) or getattr(node, "recursive", False):
            raise MathError('prose may use only the statements "if", "for" and "set"')
        if isinstance(node, nodes.Dict):
            raise MathError("prose may hold lists, but not mappings")
        node = self.generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = self._filtered(node.iter, "_counted")
        elif isinstance(node, nodes.Const) and isinstance(node.value, float):
            return self._filtered(nodes.Const(repr(node.value), lineno=node.lineno), "_exact")
        elif isinstance(node, nodes.Concat):
            node.nodes = [self._filtered(part, "_printed") for part in node.nodes]
        if isinstance(node, (nodes.Concat, nodes.List, nodes.Filter)) or (
            isinstance(node, nodes.Tuple) and node.ctx == "load"
        ):
            return self._filtered(node, "_bounded")
        return node

    def _filtered(self, node: nodes.Node, name: str) -> nodes.Filter:
        return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


@pass_context
def _printed(context: Context, value: Value) -> str:
    printed: str = context["_print"](value)
    return printed


@pass_context
def _evaluated(context: Context, index: int, *pairs: Value) -> Value:
    """Return the value of one of the prose's expressions, given each of its names followed by that name's value."""
    value: Value = context["_evaluate"](index, dict(zip(pairs[::2], pairs[1::2], strict=True)))
    return value


@pass_context
def _join(context: Context, values: Iterable[Value], separator: str = "") -> str:
    if len(separator) > 100:
        raise MathError("a separator may have at most 100 characters")
    return separator.join(map(str, checked_list(tuple(_printed(context, value) for value in values))))


@cache
def sandbox() -> _Sandbox:
    environment = _Sandbox(
        "<%",
        "%>",
        "<<",
        ">>",
        "<#",
        "#>",
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
        optimized=False,
        finalize=_printed,
    )
    environment.globals.clear()
    environment.filters = {name: environment.filters[name] for name in _FILTERS.split()}
    environment.filters |= {
        "_counted": _counted,
        "_bounded": bounded,
        "_printed": _printed,
        "_evaluated": _evaluated,
        "_exact": numbers.literal,
        "join": _join,
        "round": lambda value, decimals=0: apply("round", value, decimals),
        "int": lambda value: value if isinstance(value, Formula) else int(numbers.exact(numbers.number(value))),
    }
    return environment
