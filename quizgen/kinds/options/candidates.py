"""Where distractors come from: mistakes first, then values and formulas that are near the key."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, islice

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.algebra import tidy
from quizgen.expressions.formulas import Formula, lift, node, walk
from quizgen.expressions.numbers import Number
from quizgen.expressions.shapes import misfit, shape_of
from quizgen.expressions.values import Value, as_number, force
from quizgen.kinds.fields import Computed
from quizgen.variants.context import PartContext, is_ordinary
from quizgen.variants.mistakes import Mistake
from quizgen.variants.rng import Rng
from quizgen.variants.solving import Combination

_MOST_PAIRS = 60
_USUAL_WEIGHT = 5
_NEAR_TRIES = 48
_OPPOSITES = {"+": "-", "-": "+", "*": "/", "/": "*"}


@dataclass(eq=False, slots=True)
class Candidate:
    value: Value
    combination: Combination = ()
    formula: Formula | None = None
    """The unsimplified form of a near value. A mistake's comes from its run."""

    @property
    def number(self) -> Number:
        return numbers.number(self.value)


@lru_cache(maxsize=256)
def _tickets(usable: tuple[Mistake, ...]) -> tuple[list[Combination], list[Combination]]:
    """Return the single mistakes and the pairs, each as many times as its weight in the draw."""
    pairs = [pair for pair in combinations(usable, 2) if pair[0].changes.keys().isdisjoint(pair[1].changes)]

    def weighted(entries: Iterable[Combination]) -> list[Combination]:
        return [one for one in entries for _ in range(1 if any(made.rare for made in one) else _USUAL_WEIGHT)]

    return weighted((one,) for one in usable), weighted(pairs)


def _once_each(tickets: Iterator[Combination]) -> Iterator[Combination]:
    seen = set()
    for ticket in tickets:
        if ticket not in seen:
            seen.add(ticket)
            yield ticket


def from_mistakes(asked: PartContext[Computed], rng: Rng) -> Iterator[Candidate]:
    """Yield what mistakes lead to, in random order. Single ones are likelier, and mostly come first."""
    only, reaching = asked.fields.only, asked.solved.mistakes_reaching(asked.name)
    singles, pairs = _tickets(tuple(one for one in reaching if not one.rounding and (only is None or one.name in only)))

    def works(pair: Combination) -> bool:
        # Skip a pair in which one mistake has no effect: it would be blamed for the other's value.
        return asked.wrong_value(pair[:1]) is not None and asked.wrong_value(pair[1:]) is not None

    def from_pairs(some: Iterable[Combination]) -> Iterator[Candidate]:
        for pair in some:
            value = asked.wrong_value(pair)
            if value is not None and value not in (asked.wrong_value(pair[:1]), asked.wrong_value(pair[1:])):
                yield Candidate(value, pair)

    later = islice(filter(works, _once_each(rng.dealt(pairs))), _MOST_PAIRS)
    for single in _once_each(rng.dealt(singles)):
        if (value := asked.wrong_value(single)) is not None:
            if rng.below(4) == 0:
                yield from from_pairs(islice(later, 1))
            yield Candidate(value, single)
    yield from from_pairs(later)


def known_range(asked: PartContext[Computed]) -> tuple[Number, Number] | None:
    """Return the range outside which an answer is impossible: the author's, within that of the key's solver."""
    run, ends = asked.solved.run, []
    if asked.fields.range:
        ends.append((asked.number(asked.fields.range[0], "range"), asked.number(asked.fields.range[1], "range")))
    step = run.question.steps.get(asked.name)
    if step and run.library.solver(step.outer) and not run.is_symbolic(step) and (own := run.call(asked.name).range):
        ends.append(own)
    return (max(low for low, _ in ends), min(high for _, high in ends)) if ends else None


def answer_range(asked: PartContext[Computed]) -> tuple[Number, Number]:
    """Return the range of believable answers: the known one, or else the key's own sign, and below 1 if it is."""
    if known := known_range(asked):
        return known
    key = as_number(asked.key)
    return (-numbers.INF, 0) if key < 0 else (0, 1 if 0 < key < 1 else numbers.INF)


def near_values(asked: PartContext[Computed], above: bool, rng: Rng) -> Iterator[Candidate]:
    """Yield values on one side of the key that look like it: whole if it is, with its denominator if it has one."""
    key, (low, high) = Fraction(numbers.exact(as_number(asked.key))), answer_range(asked)
    whole = isinstance(asked.key, int) and not (known_range(asked) and high - low <= 1)
    share = Fraction(3, 2) if above == (key > 0) else Fraction(3, 4)
    reach = max(abs(key) * share, Fraction(asked.fields.count * (whole or not key)))
    end = Fraction(numbers.exact(min(high, key + reach) if above else max(low, key - reach)))
    hundredth = (end - key) / 100
    for attempt in range(_NEAR_TRIES):
        value = key + hundredth * (8 + rng.below(93))
        if whole or (not isinstance(asked.key, numbers.Real) and key.denominator <= 200):
            grid = 1 if whole else key.denominator * (1, 1, 2, 4, 10, 20)[attempt // 8]
            value = Fraction(round(value * grid), grid)
        inside = low < value < high or (
            whole and low <= value <= high and (value != 0 or abs(key) < asked.fields.count)
        )
        if inside and (value > key if above else value < key):
            yield Candidate(numbers.number(value))


def _matrix_slip(formula: Formula, rng: Rng) -> Formula:
    """Return a vector, a matrix or a scalar made of them, with a slip that students make in such formulas."""
    slips = [-formula, 2 * formula, formula / 2]
    if formula.op in ("+", "-"):
        slips = [node(_OPPOSITES[formula.op], *formula.args), *formula.args, formula.args[0] + 2 * formula.args[1]]
    elif formula.op in ("transpose", "inverse", "sigmoid", "relu", "tanh", "softmax"):
        slips = [formula.args[0], -formula]
    elif formula.op == "@":
        slips.append(node("@", *formula.args[::-1]))
    return slips[rng.below(len(slips))]


def _changed(formula: Formula, target: int, rng: Rng) -> Formula:
    """Return the formula with one change at the node that is `target`-th in a walk."""
    if target and formula.op not in ("identity", "ones"):
        args, target = list(formula.args), target - 1
        for index, arg in enumerate(args):
            if 0 <= target < arg.size:
                args[index] = _changed(arg, target, rng)
            target -= arg.size
        return node(formula.op, *args)
    if formula.shape is not None:
        return _matrix_slip(formula, rng)
    if formula.op in _OPPOSITES:
        swap = formula.op in "-/" and rng.below(2)
        return node(formula.op, *formula.args[::-1]) if swap else node(_OPPOSITES[formula.op], *formula.args)
    if formula.op in ("number", "drawn"):
        value = formula.value
        others = (value + 1, value - 1, value + 2) if isinstance(value, int) else (Fraction(1, 2) * value, 5 * value)
        return lift((*others, 2 * value)[rng.below(len(others) + 1)] or value)
    if formula.op == "symbol":
        return (formula + 1, formula - 1, 2 * formula, formula**2)[rng.below(4)]
    return formula.args[0] if formula.op in ("ln", "sqrt", "neg") else formula


def near_formulas(formula: Formula, rng: Rng) -> Iterator[Candidate]:
    """Yield the formula with one or, later, two slips in it."""
    for attempt in range(_NEAR_TRIES):
        try:
            changed = formula
            for _ in range(1 + attempt // 24):
                changed = _changed(changed, rng.below(sum(1 for _ in walk(changed))), rng)
            value = force(changed if changed.closed else tidy(changed))
        except MathError:
            continue
        # A student can rule out an option whose shapes do not fit, and no mistake is there to explain it.
        if isinstance(value, Formula) and (misfit(value) or shape_of(value).size != shape_of(formula).size):
            continue
        if isinstance(value, Formula) or is_ordinary(value):
            yield Candidate(value, formula=changed)
