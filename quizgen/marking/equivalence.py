"""Whether two formulas are equal on a domain, found by evaluating both at fixed, scattered points.

A true difference stays when the digits are raised, and rounding noise shrinks, so no tolerance is needed.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Literal

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import COMPARISONS, Formula, primed, substitute, symbol, symbols_in, walk
from quizgen.expressions.numbers import WORKING, Number
from quizgen.marking.matrix_equivalence import agree_as_matrices, has_matrix_value
from quizgen.marking.precision import Arithmetic, OutOfRange

Domains = Mapping[str, tuple[Number, Number]]

SMOOTH_POINTS = 16
KINKED_POINTS = 160
"""Formulas with abs, roots or rounding can agree on most of a domain and still differ."""
MAX_TRIES = 600
MAX_SPREAD = 400
"""A point says nothing if one term outweighs another by more digits than this."""

_FIRST_DIGITS = 50
_COSTLY_DIGITS, _COSTLY_POINTS = 160, 3
_JUMPS = {"ceil", "floor", "round"}
_KINKS = _JUMPS | {"abs", "sqrt", "min", "max", "sign", "cases", *COMPARISONS}
_Outcome = Literal["same", "different", "answer undefined", "unknown"]


def same_formula(a: Formula, b: Formula, domains: Domains, up_to_constant_in: str = "") -> bool:
    """Say whether two formulas agree wherever both are defined. They are not the same if that is nowhere."""
    return _agree(a, b, domains, up_to_constant_in, strict=False) is True


def equals_key(answer: Formula, key: Formula, domains: Domains, up_to_constant_in: str = "") -> bool:
    """Say whether an answer has the key's value wherever the key has one."""
    agree = _agree(answer, key, domains, up_to_constant_in, strict=True)
    if agree is None:
        raise MathError("no point was found at which the answer and the key can be compared")
    return agree


def has_value(formula: Formula, domains: Domains) -> bool:
    if formula.shape is not None:
        return has_matrix_value(formula, domains)
    for point, _ in _points([formula], domains, MAX_TRIES // 4):
        with suppress(OutOfRange):
            if Arithmetic(_FIRST_DIGITS, point).value(formula) is not None:
                return True
    return False


def _agree(answer: Formula, key: Formula, domains: Domains, variable: str, *, strict: bool) -> bool | None:
    if answer == key:
        return True
    if variable:
        # Formulas differ by a constant exactly when they change alike between two values of the variable.
        other = {variable: primed((symbols_in(answer) | symbols_in(key)).get(variable, symbol(variable)))}
        answer, key = answer - substitute(answer, other), key - substitute(key, other)
        domains = {**domains, f"{variable}'": domains.get(variable, (-numbers.INF, numbers.INF))}
    if answer.shape is not None or key.shape is not None:
        return agree_as_matrices(answer, key, domains, strict=strict)
    is_kinked = any(map(_is_kink, (*walk(answer), *walk(key))))
    needed = 1 if answer.closed and key.closed else KINKED_POINTS if is_kinked else SMOOTH_POINTS
    comparison, agreed = _Comparison(answer, key), 0
    for point, is_round in _points([answer, key], domains, MAX_TRIES):
        outcome = comparison.at(point)
        # A round point may hit a removable gap, such as x = 1 in (x^2 - 1)/(x - 1).
        if outcome == "different" or (outcome == "answer undefined" and strict and not is_round):
            return False
        agreed += outcome == "same"
        if agreed == needed:
            break
    return True if agreed else None


def _is_kink(formula: Formula) -> bool:
    if formula.closed:
        return False
    return formula.op in _KINKS or (formula.op == "^" and formula.args[0].op != "symbol" and not _is_square(formula))


def _is_square(power: Formula) -> bool:
    """Say whether a power cannot hide an absolute value, as (x^2)^0.5 does."""
    base, exponent = power.args
    return (exponent.op == "number" and isinstance(exponent.value, int)) or all(at.op != "^" for at in walk(base))


class _Comparison:
    def __init__(self, answer: Formula, key: Formula) -> None:
        self._answer, self._key = answer, key
        self._costly_left = _COSTLY_POINTS

    def at(self, point: Mapping[str, Decimal]) -> _Outcome:
        try:
            return self._outcome(point)
        except OutOfRange:
            return "unknown"

    def _outcome(self, point: Mapping[str, Decimal]) -> _Outcome:
        digits = _FIRST_DIGITS
        while True:
            arithmetic = Arithmetic(digits, point)
            key, answer = arithmetic.value(self._key), arithmetic.value(self._answer)
            needed = 30 + arithmetic.spread + min(arithmetic.spread, 40)
            if needed <= digits:
                break
            if arithmetic.spread > MAX_SPREAD or (needed > _COSTLY_DIGITS and not self._costly_left):
                return "unknown"
            self._costly_left -= needed > _COSTLY_DIGITS
            digits = needed + 10
        if key is None or answer is None:
            return "unknown" if key is None else "answer undefined"
        gap = arithmetic.without_noise(arithmetic.context.subtract(answer, key), key).copy_abs()
        size = max(key.copy_abs(), arithmetic.largest)
        if not gap or (arithmetic.met_inexact and size and gap.adjusted() < size.adjusted() - 35):
            return "same"
        finer = Arithmetic(digits + 30, point)
        key, answer = finer.value(self._key), finer.value(self._answer)
        if key is None or answer is None:
            return "unknown"
        finer_gap = finer.context.subtract(answer, key)
        return "different" if finer_gap and finer_gap.adjusted() > gap.adjusted() - 5 else "same"


def _points(formulas: list[Formula], domains: Domains, count: int) -> Iterator[tuple[dict[str, Decimal], bool]]:
    """Yield points, each with whether it is round. Only on round ones does ceil(x) differ from floor(x) + 1."""
    nodes = [at for formula in formulas for at in walk(formula)]
    ends = {
        at.name: domains.get(at.name) or at.domain or (-numbers.INF, numbers.INF) for at in nodes if at.op == "symbol"
    }
    counts = {name for at in nodes if at.op in ("factorial", "binomial") for name in symbols_in(at)}
    jumps = any(at.op in _JUMPS for at in nodes)
    for index in range(count if ends else 1):
        is_round = jumps and index % 8 == 7
        yield {name: _coordinate(name, *ends[name], index, is_round or name in counts) for name in ends}, is_round


@lru_cache(maxsize=65536)
def _coordinate(name: str, low: Number, high: Number, index: int, is_round: bool) -> Decimal:
    """Return a value inside an open interval. Half of them crowd towards its ends, where formulas tend to part."""
    digest = hashlib.blake2b(f"{name} {index}".encode(), digest_size=8).digest()
    share = WORKING.divide(int.from_bytes(digest[:6], "big") % (10**12 - 1) + 1, 10**12)
    scale, side = digest[6] % 7, digest[7] % 4 if index else 2
    start, end = numbers.to_decimal(low), numbers.to_decimal(high)
    if start.is_finite() and end.is_finite():
        step = WORKING.multiply(WORKING.subtract(end, start), share.scaleb(-scale) if side < 2 else share)
    else:
        step = share.scaleb(scale * 2 - 6 if side < 2 else 1 + scale % 2)
    upwards = side % 2 == 0 if start.is_finite() == end.is_finite() else start.is_finite()
    origin = start if upwards else end
    value = WORKING.add(origin if origin.is_finite() else 0, step if upwards else step.copy_negate())
    for places in range(3 if is_round and value.adjusted() < 50 else 0):
        if start < (rounded := value.quantize(Decimal(10) ** -places, ROUND_HALF_UP, WORKING)) < end:
            return rounded
    return value
