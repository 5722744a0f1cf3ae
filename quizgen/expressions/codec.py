"""Freezing a value as text for a release, and thawing it again.

An exact number is frozen as a whole number, a fraction or a decimal of at most 12 digits, and an inexact one to 50
digits. So a longer decimal thaws as inexact.
"""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import source, text
from quizgen.expressions.formulas import COMPARISONS, CONSTANTS, OPERATIONS, Formula, evaluate, lift, node, symbol
from quizgen.expressions.matrix_symbols import MATRIX_OPERATIONS
from quizgen.expressions.numbers import Number
from quizgen.expressions.shapes import Shape
from quizgen.expressions.values import Value, is_number

_LONGEST_EXACT_DECIMAL = 12
_LITERAL = r"[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?"
_SIGNED_LITERAL = re.compile(f"-?{_LITERAL}")
_TOKEN = re.compile(rf"{_LITERAL}|\w+|[<>=!]=|\S")
_SPELT_OUT = {"multiply": "*", "power": "^"}
Arrays = tuple[tuple[str, Shape], ...]
"""The vector and matrix symbols, each with its shape."""
_WORDS: dict[str, Value] = {"true": True, "false": False}


def flattened(value: Value) -> list[Value]:
    """Return all that a list and the lists inside it hold, or else the value itself."""
    return [inner for entry in value for inner in flattened(entry)] if isinstance(value, tuple) else [value]


def freeze(value: Value) -> str:
    """Return a value as a rule holds it. Words are kept as they are, and are not for thawing."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(freeze, value))}]"
    return source(value) if is_number(value) or isinstance(value, Formula) else text(value)


@lru_cache(maxsize=1 << 16)
def thaw(frozen: str, symbols: tuple[str, ...] = (), arrays: Arrays = ()) -> Value:
    """Return a frozen number, truth value, formula or list of them."""
    if _SIGNED_LITERAL.fullmatch(frozen):
        return _literal(frozen)
    return _WORDS[frozen] if frozen in _WORDS else _Parser(frozen, symbols, arrays).whole()


def thaw_number(frozen: str) -> Number:
    return numbers.number(thaw(frozen))


@lru_cache(maxsize=4096)
def thaw_formula(frozen: str, symbols: tuple[str, ...] = (), arrays: Arrays = ()) -> Formula:
    """Return a frozen number or formula as a tree, with nothing worked out."""
    parser = _Parser(frozen, symbols, arrays)
    formula = parser.sum()
    parser.expect("")
    return formula


def _literal(digits: str) -> Number:
    mantissa = digits.partition("e")[0]
    if "." in mantissa and len(mantissa.replace(".", "").lstrip("-0")) > _LONGEST_EXACT_DECIMAL:
        return numbers.Real(Decimal(digits))
    return numbers.literal(digits)


class _Parser:
    """Reads only what `freeze` writes."""

    def __init__(self, frozen: str, symbols: tuple[str, ...], arrays: Arrays) -> None:
        self._frozen = frozen
        self._symbols: dict[str, Shape | None] = {**dict.fromkeys(symbols), **dict(arrays)}
        self._tokens: list[str] = ["", "", *reversed(_TOKEN.findall(frozen))]

    def _take(self, *signs: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in signs else ""

    def _damaged(self) -> MathError:
        return MathError(f'the key "{self._frozen[:70]}" cannot be read.')

    def expect(self, sign: str) -> None:
        if self._tokens.pop() != sign:
            raise self._damaged()

    def whole(self) -> Value:
        value = self._value()
        self.expect("")
        return value

    def _value(self) -> Value:
        if not self._take("["):
            formula = self.sum()
            return evaluate(formula) if formula.closed else formula
        entries: list[Value] = []
        while not self._take("]"):
            entries.append(self._value())
            self._take(",")
        return tuple(entries)

    def sum(self) -> Formula:
        formula = self._product()
        while sign := self._take("+", "-"):
            formula = node(sign, formula, self._product())
        return formula

    def _product(self) -> Formula:
        formula = self._signed()
        while sign := self._take("*", "/", "@"):
            formula = node(sign, formula, self._signed())
        return formula

    def _signed(self) -> Formula:
        if self._take("-"):
            return -self._signed()
        base = self._atom()
        return base ** self._signed() if self._take("^") else base

    def _bracketed(self) -> Formula:
        first = self.sum()
        if sign := self._take(*COMPARISONS):
            return node(sign, first, self.sum())
        if not self._take("if"):
            return first
        condition = self.sum()
        return node("cases", condition, first, *([self.sum()] if self._take("else") else []))

    def _atom(self) -> Formula:
        token = self._tokens.pop()
        if token == "(":
            inner = self._bracketed()
            self.expect(")")
            return inner
        is_function = token in OPERATIONS or token in MATRIX_OPERATIONS or token in _SPELT_OUT
        if is_function and token.isalnum() and self._take("("):
            arguments = [self.sum()]
            while self._take(","):
                arguments.append(self.sum())
            self.expect(")")
            if token == "norm" and len(arguments) == 2:
                return node("norm1", arguments[0])
            return node(_SPELT_OUT.get(token, token), *arguments)
        if token in self._symbols:
            return symbol(token, shape=self._symbols[token])
        if token in CONSTANTS:
            return CONSTANTS[token]
        if token == "inf":
            return lift(numbers.INF)
        if not _SIGNED_LITERAL.fullmatch(token):
            raise self._damaged()
        return lift(_literal(token))
