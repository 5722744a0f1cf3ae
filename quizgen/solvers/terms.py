"""Formulas as sums of products, which is how a textbook writes a log-likelihood and its derivative."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import mul

from quizgen.expressions.formulas import Formula, lift, rewrite, symbol, symbols_in
from quizgen.expressions.shapes import shape_of

_MAX_POWER = 50
_FUNCTIONS = {"ln", "log2", "log10", "exp", "sin", "cos"}
_CONSTANT = "#"


class Shape:
    """Swaps drawn values for symbols and back, so that one derivation serves every variant."""

    def __init__(self) -> None:
        self._names: dict[Formula, str] = {}
        self._leaves: dict[str, Formula] = {}

    def strip(self, formula: Formula) -> Formula:
        return rewrite(formula, self._strip)

    def _strip(self, leaf: Formula) -> Formula:
        if leaf.op not in ("drawn", "symbol"):
            return leaf
        name = leaf.name if leaf.op == "symbol" else self._names.setdefault(leaf, f"{_CONSTANT}{len(self._names)}")
        self._leaves[name] = leaf
        return symbol(name)

    def restore(self, formula: Formula) -> Formula:
        return rewrite(formula, lambda at: self._leaves.get(at.name, at) if at.op == "symbol" else at)


def holds(formula: Formula, name: str) -> bool:
    return name in symbols_in(formula)


@dataclass(frozen=True)
class Term:
    """A rational number times whole powers of other formulas."""

    coefficient: Fraction = Fraction(1)
    factors: tuple[tuple[Formula, int], ...] = ()

    def __mul__(self, other: Term) -> Term:
        powers = dict(self.factors)
        for base, exponent in other.factors:
            powers[base] = powers.get(base, 0) + exponent
        return Term(self.coefficient * other.coefficient, tuple(pair for pair in powers.items() if pair[1]))

    def __neg__(self) -> Term:
        return Term(-self.coefficient, self.factors)

    def __pow__(self, exponent: int) -> Term:
        return Term(self.coefficient**exponent, tuple((base, own * exponent) for base, own in self.factors))

    def holds(self, name: str) -> bool:
        return any(holds(base, name) for base, _ in self.factors)

    def split(self, name: str) -> tuple[Term, Term]:
        """Return the part that is free of a symbol, with the coefficient, and the part that holds it."""
        free = tuple(pair for pair in self.factors if not holds(pair[0], name))
        return Term(self.coefficient, free), Term(Fraction(1), tuple(pair for pair in self.factors if pair not in free))

    def logarithm(self) -> tuple[Term, Formula] | None:
        """Return w and u if this term is w ln u, with the last logarithm in it as ln u."""
        found = [base for base, exponent in self.factors if base.op == "ln" and exponent == 1]
        return (self * Term(factors=((found[-1], -1),)), found[-1].args[0]) if found else None

    def formula(self) -> Formula:
        if arrays := [pair for pair in self.factors if not shape_of(pair[0]).is_scalar]:
            return self._with_arrays(arrays)
        ordered = sorted(self.factors, key=lambda pair: (not _is_constant(pair[0]), pair[0].name != "n"))
        last = [pair for pair in ordered if pair[0].op in _FUNCTIONS and pair[1] > 0]
        top = [pair for pair in ordered if pair[1] > 0 and pair not in last]
        bottom = [(base, -exponent) for base, exponent in ordered if exponent < 0]
        size = abs(self.coefficient)
        if bottom or size.denominator > 1:
            quotient = _product(size.numerator, top) / _product(size.denominator, bottom)
            whole = _product(1, [(quotient, 1), *last])
        else:
            whole = _product(size.numerator, top + last)
        return -whole if self.coefficient < 0 else whole

    def _with_arrays(self, arrays: list[tuple[Formula, int]]) -> Formula:
        """Write the scalars first, and then the vectors or matrices, which are multiplied entry by entry."""
        scale = Term(abs(self.coefficient), tuple(pair for pair in self.factors if pair not in arrays))
        whole = _product(1, [pair for pair in arrays if pair[1] > 0])
        if below := [(base, -exponent) for base, exponent in arrays if exponent < 0]:
            whole = whole / _product(1, below)
        whole = whole if scale == Term() else scale.formula() * whole
        return -whole if self.coefficient < 0 else whole


def _is_constant(formula: Formula) -> bool:
    return all(name.startswith(_CONSTANT) for name in symbols_in(formula))


def _product(number: int, factors: list[tuple[Formula, int]]) -> Formula:
    written = [base if exponent == 1 else base**exponent for base, exponent in factors]
    return reduce(mul, written if number == 1 and written else [lift(number), *written])


def term(formula: Formula) -> Term:
    op, args = formula.op, formula.args
    if op == "number" and isinstance(formula.value, (int, Fraction)):
        return Term(Fraction(formula.value))
    if op == "neg":
        return -term(args[0])
    if op in ("*", "/"):
        return term(args[0]) * term(args[1]) ** (1 if op == "*" else -1)
    if op == "^" and args[1].op == "number" and isinstance(args[1].value, int) and abs(args[1].value) <= _MAX_POWER:
        base = term(args[0])
        if max(abs(base.coefficient.numerator), base.coefficient.denominator) < 10**12:
            return base ** args[1].value
    return Term(factors=((formula, 1),))


def terms(formula: Formula) -> list[Term]:
    if formula.op == "neg":
        return [-one for one in terms(formula.args[0])]
    if formula.op in ("+", "-"):
        return terms(formula.args[0]) + terms(formula.args[1] if formula.op == "+" else -formula.args[1])
    return [term(formula)]


def spread(one: Term, name: str) -> list[Term]:
    """Multiply out the first bracket that holds a symbol, and so on within it."""
    for base, exponent in one.factors:
        if exponent == 1 and base.op in ("+", "-") and holds(base, name):
            rest = one * Term(factors=((base, -1),))
            return [rest * inner for part in terms(base) for inner in spread(part, name)]
    return [one]


def written(summed: Iterable[Term]) -> Formula:
    """Return the sum of some terms, with like terms gathered."""
    gathered: dict[frozenset[tuple[Formula, int]], Term] = {}
    for one in summed:
        earlier = gathered.get(frozenset(one.factors), Term(Fraction(0), one.factors))
        gathered[frozenset(one.factors)] = Term(earlier.coefficient + one.coefficient, earlier.factors)
    first, *rest = [one for one in gathered.values() if one.coefficient] or [Term(Fraction(0))]
    total = first.formula()
    for one in rest:
        total = total + one.formula() if one.coefficient > 0 else total - (-one).formula()
    return total
