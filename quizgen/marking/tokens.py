"""Cutting respelled text into numbers, names and signs. Which names exist depends on the part."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from quizgen.expressions import numbers
from quizgen.expressions.codec import Arrays
from quizgen.expressions.formulas import CONSTANTS, Formula, lift, node, symbol
from quizgen.expressions.shapes import UNKNOWN_SIZE
from quizgen.marking.formula_spellings import DOT, ENTRYWISE, NORM, TRANSPOSE
from quizgen.marking.marks import Unreadable
from quizgen.marking.normalize import plain_name

MAX_NESTING = 60
USUAL_FUNCTIONS = frozenset(
    {"sqrt", "exp", "abs", "ceil", "floor", "ln", "log", "log2", "log10", "sigmoid", "tanh", "relu"}
)
RARE_FUNCTIONS = frozenset({"sin", "cos", "min", "max", "round", "factorial", "binomial"})
"""An answer may use these only where its key does: elsewhere they are program code."""

CASE_FUNCTIONS = frozenset({"min", "max", "sign", "sgn"})
MATRIX_FUNCTIONS = frozenset(
    {"transpose", "inv", "inverse", "det", "logdet", "tr", "trace", "diag", "norm", "dot", "outer", "sum", "mean"}
    | {"softmax", "identity", "eye", "ones", "multiply", "power"}
)
_TAKE_A_LIST = ("min", "max", "round", "binomial", "norm", "dot", "outer", "multiply", "power")
_KEYWORDS = {"if": "_IF", "else": "_ELSE", "and": "JOIN", "or": "JOIN"}
_RELATION = re.compile("==|[<>≤≥≠=]")
_RELATION_NAMES = {"≤": "<=", "≥": ">=", "≠": "!=", "=": "=="}
_MATRIX_SIGNS = {TRANSPOSE: "_TRANSPOSE", DOT: "BY", ENTRYWISE: "BY", "@": "BY"}
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|", "⌈": "⌉", "⌊": "⌋", NORM: NORM}
_SIGNS = {"+": "PLUS", "-": "MINUS", "*": "_TIMES", "/": "_OVER", "^": "_POWER", "!": "_BANG"}
_DECIMALS = r"(?:(?:[0-9]{3} )+[0-9]{1,3}(?![0-9])|[0-9]+)"
_THOUSANDS = re.compile(rf"[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?!,?[0-9])(?:\.{_DECIMALS})?")
_WHOLE = r"(?:[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9])|[0-9]+)"
_WITH_POINT = re.compile(rf"{_WHOLE}(?:\.{_DECIMALS}?)?|\.{_DECIMALS}")
_WITH_COMMA = re.compile(rf"{_WHOLE},{_DECIMALS}")
_EXPONENT = re.compile(r"[eE][-+]?[0-9]+")
_PERCENT = re.compile(" ?%")
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:_[^\W_]+)*")
# In `ln3` and `log100` the digits are the argument. In `log2` and `log10` they are the base.
_ARGUMENT = re.compile(r"(?i)(.*?(?:ln|sqrt|exp|log))(?!(?<=log)(?:2|10)(?![0-9]|[.,][0-9]))(?=[0-9])")


class Lexeme(NamedTuple):
    kind: str
    """A terminal of the grammar."""
    text: str = ""
    leaf: Formula | None = None


class ParseNode(NamedTuple):
    """A terminal is a node with no children, and every other node holds an empty lexeme."""

    data: str
    children: Sequence[ParseNode] = ()
    lexeme: Lexeme = Lexeme("")


@dataclass(frozen=True)
class Vocabulary:
    symbols: tuple[str, ...] = ()
    functions: frozenset[str] = USUAL_FUNCTIONS
    arrays: Arrays = ()
    has_cases: bool = False
    """Whether conditions and `if` are read."""

    @property
    def has_symbols(self) -> bool:
        return bool(self.symbols or self.arrays)


@lru_cache(maxsize=256)
def _names(vocabulary: Vocabulary) -> dict[str, Lexeme]:
    """Return each name's meaning, longest name first. A declared name is only ever a symbol."""
    names = {name: Lexeme("NAME", name, leaf) for name, leaf in CONSTANTS.items()}
    for name in vocabulary.functions:
        names |= dict.fromkeys((name, name.title(), name.upper()), Lexeme("FUNCTION", name))
    if "relu" in names:
        names["ReLU"] = names["relu"]
    declared = {plain_name(name): Lexeme("NAME", name, symbol(name)) for name in vocabulary.symbols}
    declared |= {plain_name(name): Lexeme("NAME", name, symbol(name, shape=shape)) for name, shape in vocabulary.arrays}
    if vocabulary.arrays:
        for size in {size for _, shape in vocabulary.arrays for size in shape.size} - {"1"} | {UNKNOWN_SIZE}:
            names[plain_name(f"I{size}").rstrip(UNKNOWN_SIZE)] = Lexeme("NAME", "I", node("identity", symbol(size)))
    for short, long in (("eps", "epsilon"), ("lam", "lambda")):
        if short in declared:
            names[long] = declared[short]
    return dict(sorted((names | declared).items(), key=lambda entry: -len(entry[0])))


def _run_together(word: str, names: Mapping[str, Lexeme]) -> list[Lexeme]:
    """Return the names that a word is made of, such as N and p in `Np`."""
    letters = word.replace("_", "")
    if letters in names:
        return [names[letters]]
    first_name_at = {len(letters): ""}
    for start in reversed(range(len(letters))):
        for name in names:
            if letters.startswith(name, start) and start + len(name) in first_name_at:
                first_name_at[start] = name
                break
    found, start = [], 0
    while name := first_name_at.get(start, ""):
        found.append(names[name])
        start += len(name)
    only_constants = all(piece.leaf is not None and piece.leaf.closed for piece in found)
    if only_constants or letters.lower() in ("nan", "inf", "none") or re.search("log_(?!2|10)", word):
        raise Unreadable(f'"{word[:30]}" is not a known name.')
    return found


class Scanner:
    """With `other_commas`, `1,234` is a decimal and `log(8,2)` has a base: the less likely readings."""

    def __init__(self, text: str, vocabulary: Vocabulary, *, other_commas: bool = False) -> None:
        self._text, self._at = text, 0
        self._names, self._other_commas = _names(vocabulary), other_commas
        self._has_cases, self._has_arrays = vocabulary.has_cases, bool(vocabulary.arrays)
        self._has_factorial = "factorial" in vocabulary.functions
        self._open: list[tuple[str, bool]] = []
        self._last = Lexeme("START")

    def __iter__(self) -> Iterator[Lexeme]:
        while self._at < len(self._text):
            if self._text[self._at] == " ":
                self._at += 1
                continue
            for lexeme in self._number() or self._word() or [self._sign()]:
                self._last = lexeme
                yield lexeme
        if self._open:
            raise Unreadable(f'The bracket "{self._open[-1][0]}" is never closed.')

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match[0] if match else ""

    def _in_list(self) -> bool:
        return bool(self._open) and self._open[-1][1]

    def _number(self) -> list[Lexeme]:
        digits, start = "", self._at
        if "," in self._text and not self._in_list():
            digits = "" if self._other_commas else self._take(_THOUSANDS).replace(",", "")
            digits = digits or self._take(_WITH_COMMA).replace(",", ".")
        if not (digits := digits or self._take(_WITH_POINT)):
            return []
        if self._last.kind == "NUMBER" and not (self._has_arrays and self._text[:start].endswith("^-1 ")):
            raise Unreadable("Two numbers stand side by side, with no sign between them.")
        following = self._names.get(self._text[self._at : self._at + 1])
        if following is None or following.leaf is CONSTANTS["e"]:
            digits += self._take(_EXPONENT)
        if len(digits.lower().partition("e")[2]) > 9:
            raise Unreadable("A number is too large or too small to work with.")
        value: numbers.Number = numbers.literal(digits.replace(" ", ""))
        if self._take(_PERCENT):
            if self._last.kind in ("_OVER", "_POWER"):
                raise Unreadable('It is not clear how much the "%" covers.')
            value = numbers.divide(value, 100)
        return [Lexeme("NUMBER", digits, lift(value))]

    def _word(self) -> list[Lexeme]:
        if not (word := self._take(_WORD)):
            return []
        if self._has_cases and word in _KEYWORDS:
            return [Lexeme(_KEYWORDS[word], word)]
        if word == "sigma" and word not in self._names and self._text[self._at :].lstrip().startswith(("(", "{")):
            word = "sigmoid"
        if word.replace("_", "") not in self._names and (call := _ARGUMENT.match(word)):
            self._at -= len(word) - len(call[1])
            word = call[1]
            if word.lower().endswith("log") and re.compile(r"[0-9]+ ?[({]").match(self._text, self._at):
                raise Unreadable("The logarithms are ln, log2 and log10.")
        return _run_together(word, self._names)

    def _sign(self) -> Lexeme:
        if self._text.startswith("\\frac", self._at):
            self._at += len("\\frac")
            if self._last.kind == "NUMBER" and re.compile(r" ?(\{[0-9]+\}){2}").match(self._text, self._at):
                raise Unreadable("A number before a fraction may be a sum or a product.")
            return Lexeme("_FRAC")
        if self._has_cases and (relation := self._take(_RELATION)):
            return Lexeme("RELATION", _RELATION_NAMES.get(relation, relation))
        sign = self._text[self._at]
        self._at += 1
        if self._has_arrays and sign in _MATRIX_SIGNS:
            return Lexeme(_MATRIX_SIGNS[sign], sign)
        if sign in _SIGNS and (sign != "!" or self._has_factorial):
            return Lexeme(_SIGNS[sign], sign)
        if sign == "," and self._in_list():
            return Lexeme("_COMMA", sign)
        after_operand = self._last.kind in ("NUMBER", "NAME", "_CLOSE", "_BANG", "_TRANSPOSE")
        if self._open and sign == _CLOSING[self._open[-1][0]] and (after_operand or sign not in ("|", NORM)):
            self._open.pop()
            return Lexeme("_CLOSE", sign)
        if sign in _CLOSING and (sign != NORM or self._has_arrays):
            return self._opening(sign)
        if sign in _CLOSING.values() and sign != NORM:
            raise Unreadable(f'The bracket "{sign}" has no partner.')
        shown = re.compile(r"\\[A-Za-z]{1,20}").match(self._text, self._at - 1)
        raise Unreadable(f'"{shown[0] if shown else sign}" has no meaning here.')

    def _opening(self, sign: str) -> Lexeme:
        function = self._last.text if self._last.kind == "FUNCTION" else ""
        if len(self._open) >= MAX_NESTING:
            raise Unreadable(f"Brackets may be nested at most {MAX_NESTING} deep.")
        if function == "sqrt" and sign == "[" and re.compile(r"[^]]*\] ?\{").match(self._text, self._at):
            raise Unreadable("Write other roots as powers, such as 8^(1/3).")
        self._open.append((sign, function in _TAKE_A_LIST or (function == "log" and self._other_commas)))
        return Lexeme("OPEN", sign)
