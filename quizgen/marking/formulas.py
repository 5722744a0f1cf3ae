"""Marking a typed formula."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from quizgen.errors import MathError, QuizgenError
from quizgen.expressions.formulas import Formula, walk
from quizgen.expressions.numbers import INF, Number
from quizgen.marking.equivalence import Domains, equals_key, has_value
from quizgen.marking.marks import BLANK, CORRECT, Mark, Unreadable, diagnosed
from quizgen.marking.numbers import key_value
from quizgen.marking.reading import Reading, read, read_key, value_of
from quizgen.marking.rules import Rule
from quizgen.marking.tokens import RARE_FUNCTIONS, USUAL_FUNCTIONS, Vocabulary


def mark_formula(
    typed: str, key: str, *, symbols: Mapping[str, Sequence[object]], up_to_constant_in: str | None = None
) -> Mark:
    """Mark a typed formula. It must equal the key wherever each symbol lies in its open interval."""
    for name, ends in symbols.items():
        if len(ends) != 2 or not _end(str(ends[0])) < _end(str(ends[1])):
            raise QuizgenError(f'the symbol "{name}" needs an interval with its lower end first, such as (0, 1).')
    if up_to_constant_in and up_to_constant_in not in symbols:
        raise QuizgenError(f'up_to_constant_in is "{up_to_constant_in}", which is not one of the symbols.')
    intervals = {name: (str(low), str(high)) for name, (low, high) in symbols.items()}
    rule = Rule("formula", key, symbols=intervals, up_to_constant_in=up_to_constant_in or "")
    if not has_value(read_key(key, tuple(symbols)), domains_of(rule)):
        raise QuizgenError(f'the key "{key[:70]}" has no value on the intervals of its symbols.')
    try:
        return judge_formula(rule, typed) if typed.strip() else BLANK
    except Unreadable as error:
        return Mark("unreadable", reason=error.message)


def _end(written: str) -> Number:
    return {"inf": INF, "-inf": -INF}.get(written) or key_value(written)


def domains_of(rule: Rule) -> Domains:
    return {name: (_end(low), _end(high)) for name, (low, high) in rule.symbols.items()}


def read_formula(rule: Rule, typed: str, rare_functions: frozenset[str] = RARE_FUNCTIONS) -> Reading:
    vocabulary = Vocabulary(tuple(rule.symbols), USUAL_FUNCTIONS | rare_functions)
    reading = read(typed, vocabulary, drop_constant=bool(rule.up_to_constant_in))
    for meaning in reading.meanings:
        _check_constants(meaning)
    if not any(has_value(meaning, domains_of(rule)) for meaning in reading.meanings):
        raise Unreadable("It has no real value for the allowed values of its symbols.")
    return reading


def _check_constants(formula: Formula) -> None:
    if formula.closed:
        value_of(formula)
    else:
        for arg in formula.args:
            _check_constants(arg)


def formula_in(rule: Rule, typed: str) -> Formula:
    return read_formula(rule, typed).meanings[0]


def judge_formula(rule: Rule, typed: str) -> Mark:
    symbols, domains = tuple(rule.symbols), domains_of(rule)

    def equal_to(written: str) -> Callable[[Formula], bool]:
        return lambda meaning: equals_key(meaning, read_key(written, symbols), domains, rule.up_to_constant_in)

    is_rare = any(at.op in RARE_FUNCTIONS for at in walk(read_key(rule.key, symbols)))
    reading = read_formula(rule, typed, RARE_FUNCTIONS if is_rare else frozenset())
    try:
        if reading.is_right(equal_to(rule.key)):
            return CORRECT
    except MathError as error:
        raise Unreadable(f"It cannot be worked out: {error.message}.") from None
    return diagnosed(wrong for wrong in rule.wrong if reading.may_mean(equal_to(wrong.answer)))
