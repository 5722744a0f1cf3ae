"""The likelihood of an independent sample, from data or in terms of named sums."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from operator import add, mul

from quizgen.errors import MathError
from quizgen.expressions.algebra import ONE, tidy
from quizgen.expressions.display import source
from quizgen.expressions.formulas import Formula, Quantity, evaluate, lift, node, rewrite, substitute, symbol
from quizgen.expressions.numbers import INF, Number
from quizgen.expressions.values import Value, as_number, force
from quizgen.solvers.arguments import Plain, is_list, is_number_list
from quizgen.solvers.calls import Function, SolverMistake
from quizgen.solvers.densities import Density, Range, density, log_terms, probe
from quizgen.solvers.families import check_data, check_parameter
from quizgen.solvers.registry import solver
from quizgen.solvers.terms import Shape, Term, holds, term, terms, written


@dataclass(frozen=True)
class _Summand:
    """One term of the log-density, summed over the sample."""

    factor: Term
    """The part that is the same for every observation."""
    total: Term
    """The sum of the rest over the sample."""
    from_data: bool
    """False if the term holds no observation, so that `total` is the sample size."""

    @property
    def whole(self) -> Term:
        return self.factor * self.total if self.from_data else self.total * self.factor


_Summands = tuple[_Summand, ...]
_Change = Callable[[_Summands], list[Term]]
_Statistics = tuple[tuple[Formula, Formula], ...]
"""Pairs of a function of one observation, and what stands for its sum."""


def _summed(part: Formula, statistics: _Statistics, x: str) -> Formula | None:
    """Return the sum over the sample of a function of one observation, in terms of the statistics."""
    known = dict(statistics)
    if part in known:
        return known[part]
    pieces = [one.split(x) for one in terms(part)]
    if all(each.formula() in known for _, each in pieces):
        return written(free * term(known[each.formula()]) for free, each in pieces)
    if not known:
        return None
    from quizgen.solvers.symbolic import combination

    weights = combination(part, tuple(known), x)
    if weights is None:
        return None
    products = [term(weight) * term(total) for weight, total in zip(weights, known.values(), strict=True)]
    return written(sorted(products, key=lambda one: one.coefficient < 0))


@lru_cache(maxsize=1024)
def _over_statistics(
    formula: Formula, x: str, theta: str, statistics: _Statistics, complete: bool
) -> _Summands | Formula:
    """Return the summands, or else the function of one observation whose sum has no name."""
    summands = []
    for one in log_terms(tidy(formula), x):
        factor, each = one.split(x)
        # A term without the parameter is a constant. It is kept if that is easy, or if the caller needs it.
        needed = complete or one.holds(theta)
        total = _summed(each.formula(), statistics, x) if needed else dict(statistics).get(each.formula())
        if total is None and each.holds(theta) and not factor.holds(theta) and not complete:
            from quizgen.solvers.symbolic import varying_part

            # (x − μ)² needs only the sum of x, since the sum of x² is a constant.
            total = _summed(varying_part(each.formula(), theta), statistics, x)
        if total is not None:
            summands.append(_Summand(factor, term(total), bool(each.factors)))
        elif needed:
            return each.formula()
    return tuple(summands)


@lru_cache(maxsize=1024)
def _range_of_sum(each: Formula, x: str, within: Range | None) -> Range | None:
    """Return the side of zero on which a sum over the sample lies, if its terms keep one sign."""
    try:
        values = [evaluate(each, {x: probe(within, Fraction(step, 1000))}) for step in (1, 10, 100, 500, 900, 999)]
    except MathError:
        return None
    return (0, INF) if min(values) >= 0 else (-INF, 0) if max(values) <= 0 else None


def _from_statistics(model: Density, named: dict[str, Value], shape: Shape, complete: bool) -> _Summands:
    formula, x, statistics = shape.strip(model.formula), model.x.name, []
    for name, value in named.items():
        given = tidy(shape.strip(lift(value)))
        if holds(given, x):
            statistics.append((given, shape.strip(symbol(name, _range_of_sum(lift(value), x, model.x.domain)))))
        elif name in ("n", "N") or given == symbol(name):
            statistics.append((ONE, given))
        else:
            raise MathError(f'"{name}" must be a function of {x} to be summed, or be the sample size, n')
    found = _over_statistics(formula, x, model.theta.name, tuple(statistics), complete)
    if found == ONE:
        raise MathError("give the sample size, as in n=n")
    if isinstance(found, Formula):
        missing = source(shape.restore(found))[:200]
        raise MathError(f"the sum of {missing} over the sample is needed. Name it, or its parts, as in T={missing}")
    summands: _Summands = found
    return summands


def _from_data(model: Density, data: tuple[Number, ...], shape: Shape) -> _Summands:
    x, summands = model.x.name, []
    for position, one in enumerate(log_terms(tidy(shape.strip(model.formula)), x)):
        factor, each = one.split(x)
        part = shape.restore(each.formula())
        if substitute(part, {x: data[0]}).closed:
            value = as_number(lift(sum(evaluate(part, {x: observed}) for observed in data)))
            # The total keeps its name in the formula, so that later steps are derived once for all data sets.
            total = Formula("drawn", name=f"total {position}", value=value) if value else lift(0)
        else:
            total = reduce(add, [substitute(part, {x: observed}) for observed in data])
        summands.append(_Summand(factor, term(shape.strip(total)), bool(each.factors)))
    return tuple(one for one in summands if one.total.coefficient)


def _derive(
    finish: Callable[[list[Term]], Formula], change: _Change, arguments: Mapping[str, Value | None]
) -> Formula | None:
    """Return the finished formula, or None where the likelihood is zero because a value is outside the support."""
    model, data, value = arguments["family"], arguments["data"], arguments["value"]
    named = {
        name: one for name, one in arguments.items() if one is not None and name not in ("family", "data", "value")
    }
    if isinstance(model, str):
        if data is None or value is None:
            raise MathError("a family's name needs data and a value. For a formula in sums, give density(…) first")
        model = density(model, symbol("x"), symbol("theta"))
    if not isinstance(model, Density):
        raise MathError('the first argument must be a density, or the name of a family such as "bernoulli"')
    shape = Shape()
    if data is None:
        summands = _from_statistics(model, named, shape, finish is _product)
    else:
        data = _checked(model, data, value, named)
        if model.family == "uniform" and value is not None and lift(value).closed and as_number(value) < max(data):
            return None
        summands = _from_data(model, data, shape)
    formula = shape.restore(_finished(finish, change, summands))
    return formula if value is None else substitute(formula, {model.theta.name: lift(value)})


@lru_cache(maxsize=4096)
def _finished(finish: Callable[[list[Term]], Formula], change: _Change, summands: _Summands) -> Formula:
    return finish(change(summands))


def _checked(model: Density, data: Value, value: Value | None, named: dict[str, Value]) -> tuple[Number, ...]:
    if named or not is_list(data):
        raise MathError("give either a list of data, or named sums such as n=n, S=x")
    given = force(value) if value is not None and lift(value).closed else None
    if model.family:
        check_data(model.family, data)
        if given is not None:
            check_parameter(model.family, model.parameter, given)
    elif not _within(data, model.x):
        raise MathError(f'the data must be numbers within the range of "{model.x.name}"')
    elif given is not None and not _within((given,), model.theta):
        raise MathError(f'the value must be within the range of "{model.theta.name}"')
    return tuple(map(as_number, data))


def _within(values: tuple[Value, ...], variable: Formula) -> bool:
    low, high = variable.domain or (-INF, INF)
    return is_number_list(values) and bool(low <= min(values) <= max(values) <= high)


def _product(summed: list[Term]) -> Formula:
    """Return e to the power of a sum, with w ln u written as u^w."""
    logarithms = [one.logarithm() for one in summed]
    powers = [(found[1], found[0].formula()) for found in logarithms if found]
    factors = [base if exponent == ONE else base**exponent for base, exponent in powers]
    rest = [one for one, found in zip(summed, logarithms, strict=True) if not found]
    return reduce(mul, [*factors, node("exp", written(rest))] if rest else factors or [ONE])


def _right(summands: _Summands) -> list[Term]:
    return [one.whole for one in summands]


def _without_logs(one: _Summand) -> Term:
    return term(rewrite(one.factor.formula(), lambda at: at.args[0] if at.op == "ln" else at)) * one.total


def _times_n(summands: _Summands) -> list[Term]:
    n = next((one.total for one in summands if not one.from_data), Term())
    return [n * one.whole if one.from_data else one.whole for one in summands]


def _totals_swapped(summands: _Summands) -> list[Term]:
    if len(summands) != 2:
        return _right(summands)
    return [other.total * one.factor for one, other in zip(summands, reversed(summands), strict=True)]


_OF_BOTH: dict[str, tuple[str, _Change]] = {
    "n_dropped": (
        "A factor that holds no observation still appears once for each of the $n$ observations.",
        lambda summands: [one.whole if one.from_data else one.factor for one in summands],
    ),
    "normalizer_dropped": (
        "A factor that holds the parameter is not a constant, even if it holds no observation.",
        lambda summands: [one.whole for one in summands if one.from_data],
    ),
    "data_sign_lost": (
        "A minus sign on the data's term is lost: a divisor or a negative exponent subtracts.",
        lambda summands: [-one.whole if one.from_data and one.whole.coefficient < 0 else one.whole for one in summands],
    ),
    "normalizer_sign": (
        "The logarithm of a factor is added, and the logarithm of a divisor is subtracted.",
        lambda summands: [one.whole if one.from_data else -one.whole for one in summands],
    ),
    "sum_times_n": ("The sum already runs over all $n$ observations, so it is not multiplied by $n$.", _times_n),
    "counts_swapped": ("The two totals have changed places.", _totals_swapped),
    "one_observation": (
        "Each factor appears as many times as the data call for it, not once.",
        lambda summands: [one.factor for one in summands],
    ),
}
_OF_THE_LOGARITHM: dict[str, tuple[str, _Change]] = {
    "log_not_taken": (
        "The logarithm applies to every factor of the likelihood.",
        lambda summands: [_without_logs(one) for one in summands],
    ),
    "negated": (
        "That is the negative log-likelihood, which is minimized.",
        lambda summands: [-one.whole for one in summands],
    ),
}


def _mistakes(finish: Callable[[list[Term]], Formula], changes: dict[str, tuple[str, _Change]]) -> list[SolverMistake]:
    def using(change: _Change) -> Function:
        return lambda _, arguments: _derive(finish, change, arguments)

    return [SolverMistake(name, say, using(change)) for name, (say, change) in changes.items()]


def _to_base(base: int) -> SolverMistake:
    return SolverMistake(
        f"log_base_{base}",
        f"Use the natural logarithm, not the logarithm to base {base}.",
        lambda right, arguments: (
            rewrite(found, lambda at: node(f"log{base}", *at.args) if at.op == "ln" else at)
            if (found := lift(right(**arguments))).closed
            else None
        ),
    )


@solver(latex=r"\prod_i p(x_i)", mistakes=_mistakes(_product, _OF_BOTH))
def likelihood(family: Plain, data: Plain = None, value: Quantity | None = None, **sums: Quantity) -> Quantity:
    """Return the likelihood of an independent sample. It takes the same arguments as `log_likelihood`, but drops no
    constant, so every factor that holds an observation needs a named sum."""
    found = _derive(_product, _right, {"family": family, "data": data, "value": value, **sums})
    return 0 if found is None else found


@solver(
    latex=r"\sum_i \ln p(x_i)",
    mistakes=[*_mistakes(written, _OF_BOTH | _OF_THE_LOGARITHM), _to_base(2), _to_base(10)],
)
def log_likelihood(family: Plain, data: Plain = None, value: Quantity | None = None, **sums: Quantity) -> Quantity:
    """Return the log-likelihood of an independent sample. `log_likelihood("poisson", data, 2)` is a number, and a
    density may stand for the family's name. `log_likelihood(f, n=n, S=ln(x))` is a formula for the density `f`, in
    which `n` is the sample size and `S` is the sum of ln x over the sample; a term without the parameter is dropped
    unless its sum is named."""
    found = _derive(written, _right, {"family": family, "data": data, "value": value, **sums})
    if found is None or (lift(found).closed and _holds_log_of_zero(found)):
        return -INF
    return found


def _holds_log_of_zero(formula: Formula) -> bool:
    return (formula.op == "ln" and evaluate(formula.args[0]) == 0) or any(map(_holds_log_of_zero, formula.args))
