"""From a log-likelihood to its derivative, and on to the estimator."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial

from quizgen.errors import MathError
from quizgen.expressions import functions, numbers
from quizgen.expressions.algebra import derivative, tidy
from quizgen.expressions.display import source
from quizgen.expressions.formulas import (
    Formula,
    awaits_answer,
    evaluate,
    lift,
    node,
    rewrite,
    substitute,
    symbol,
    symbols_in,
    walk,
)
from quizgen.expressions.functions import variable_name
from quizgen.expressions.matrix_symbols import has_shape
from quizgen.expressions.numbers import INF, Number
from quizgen.solvers.calls import Arguments, Function, SolverMistake, mistake
from quizgen.solvers.densities import Range, probe
from quizgen.solvers.matrix_calculus import (
    GRADIENT_SLIPS,
    ROOT_SLIPS,
    Slip,
    linear_root,
    matrix_gradient,
    verified_root,
)
from quizgen.solvers.registry import solver
from quizgen.solvers.terms import Shape, Term, holds, spread, term, terms, written

_Rule = Callable[[Term, str], list[Term]]


def _slope(one: Term, name: str) -> list[Term]:
    """Return the derivative of a term, by the product rule."""
    found: list[Term] = []
    for base, exponent in one.factors:
        outer = one * Term(Fraction(exponent), ((base, -1),))
        found += [outer * inner for inner in terms(tidy(derivative(base, name))) if inner.coefficient]
    return found


def _without_chain_rule(one: Term, name: str) -> list[Term]:
    brackets: dict[str, Formula] = {}

    def hide(at: Formula) -> Formula:
        if at.op not in ("+", "-") or not holds(at, name):
            return at
        brackets[f"bracket {len(brackets)}"] = at
        return symbol(f"bracket {len(brackets) - 1}")

    hidden = term(rewrite(one.formula(), hide))
    slopes = [slope for variable in (name, *brackets) for slope in _slope(hidden, variable)]
    return [term(substitute(slope.formula(), brackets)) for slope in slopes]


def _at_logarithms(wrong: Callable[[Term, Formula, str], list[Term]]) -> _Rule:
    """Return the rule that goes wrong on w ln u, and is right elsewhere."""

    def rule(one: Term, name: str) -> list[Term]:
        found = one.logarithm()
        return wrong(*found, name) if found and holds(found[1], name) else _slope(one, name)

    return rule


def _at_powers(applies: Callable[[int], bool], wrong: Callable[[Term, str], Term]) -> _Rule:
    """Return the rule that goes wrong on some powers of the variable, and is right elsewhere."""

    def rule(one: Term, name: str) -> list[Term]:
        exponent = dict(one.factors).get(symbol(name))
        slopes = _slope(one, name)
        return [wrong(slope, name) for slope in slopes] if exponent and applies(exponent) else slopes

    return rule


@lru_cache(maxsize=4096)
def _differentiated(formula: Formula, name: str, rule: _Rule) -> Formula:
    parts = [part for one in terms(tidy(formula)) for part in spread(one, name)]
    return written(slope for part in parts for slope in rule(part, name))


def _by_rule(rule: _Rule, formula: Formula, variable: Formula) -> Formula:
    if awaits_answer(lift(formula)):
        return functions.diff(formula, variable)
    if has_shape(formula) or has_shape(variable):
        variable_name(variable)
        return matrix_gradient(lift(formula), variable)
    if any(inner.op in ("cases", "max", "min") for inner in walk(lift(formula))):
        return tidy(derivative(tidy(lift(formula)), variable_name(variable)))
    shape = Shape()
    return shape.restore(_differentiated(shape.strip(lift(formula)), variable_name(variable), rule))


def _wrong_rule(name: str, say: str, rule: _Rule) -> SolverMistake:
    return mistake(name, say, lambda formula, variable: _by_rule(rule, formula, variable))


def _matrix_slips(slips: Mapping[str, tuple[str, Slip]]) -> Iterator[SolverMistake]:
    """Yield the mistakes that change a result in vectors and matrices."""

    def run(slip: Slip, right: Function, arguments: Arguments) -> Formula | None:
        return slip(right(**arguments)) if any(map(has_shape, arguments.values())) else None

    return (SolverMistake(name, say, partial(run, slip), is_for_matrices=True) for name, (say, slip) in slips.items())


@solver(
    mistakes=[
        _wrong_rule(
            "chain_sign_lost",
            "The chain rule multiplies by the derivative of what is inside the brackets, with its sign.",
            _without_chain_rule,
        ),
        _wrong_rule(
            "reciprocal_forgotten",
            r"The derivative of $\ln u$ is $u'/u$, not $u'$.",
            _at_logarithms(lambda weight, inner, name: [weight * s for one in terms(inner) for s in _slope(one, name)]),
        ),
        _wrong_rule(
            "multiplied_for_divided",
            r"The derivative of $\ln u$ divides by $u$, and does not multiply by it.",
            _at_logarithms(
                lambda weight, inner, name: [
                    weight * term(inner) * slope for one in terms(inner) for slope in _slope(one, name)
                ]
            ),
        ),
        _wrong_rule(
            "factor_dropped",
            "A constant factor stays when its term is differentiated.",
            _at_logarithms(lambda weight, inner, name: _slope(_sign(weight) * term(node("ln", inner)), name)),
        ),
        _wrong_rule(
            "power_sign_lost",
            "The derivative of a negative power, such as $1/u$, changes its sign.",
            _at_powers(lambda exponent: exponent < 0, lambda slope, _: -slope),
        ),
        _wrong_rule(
            "power_not_lowered",
            "Differentiating a power lowers its exponent by one.",
            _at_powers(lambda _: True, lambda slope, name: slope * term(symbol(name))),
        ),
        _wrong_rule(
            "linear_term_dropped",
            "A term that is linear in the parameter is not a constant: it leaves its coefficient.",
            _at_powers(lambda exponent: exponent == 1, lambda slope, _: Term(Fraction(0))),
        ),
        _wrong_rule(
            "constant_kept",
            "A term without the parameter has derivative zero.",
            lambda one, name: _slope(one, name) if one.holds(name) else [one],
        ),
        *_matrix_slips(GRADIENT_SLIPS),
    ]
)
def diff(formula: Formula, variable: Formula) -> Formula:
    """Return the derivative of a formula in one of its symbols, term by term. In a vector or a matrix, it is the
    gradient, which has that symbol's shape. Of a vector in a vector, it is the Jacobian."""
    return _by_rule(_slope, formula, variable)


def _sign(one: Term) -> Term:
    return Term(Fraction(1 if one.coefficient > 0 else -1))


def _from_root(
    name: str, say: str, wrong: Callable[[Formula], Formula | None], *, chances: bool = False
) -> SolverMistake:
    def run(formula: Formula, variable: Formula, _: Formula | None) -> Formula | None:
        if awaits_answer(lift(formula)) or has_shape(formula) or (chances and variable.domain != (0, 1)):
            return None
        shape = Shape()
        found = wrong(shape.strip(root(formula, variable)))
        return None if found is None else shape.restore(found)

    return mistake(name, say, run)


def _failures(share: Formula) -> Formula:
    """Return b − a for the share a/b."""
    top, bottom = share.args if share.op == "/" else (share, lift(1))
    return written(terms(bottom - top))


@solver(
    mistakes=[
        _from_root("inverted", "The last division is upside down.", lambda found: (term(found) ** -1).formula()),
        _from_root(
            "sign_lost", "A term changes its sign when it moves across.", lambda found: (-term(found)).formula()
        ),
        _from_root(
            "root_dropped",
            "That is the square of the parameter; a square root is still to be taken.",
            lambda found: found.args[0] if found.op == "sqrt" else None,
        ),
        _from_root(
            "odds",
            "That is the odds of a success, not its probability.",
            lambda found: found.args[0] / _failures(found) if found.op == "/" else None,
            chances=True,
        ),
        _from_root(
            "complement",
            "That is the probability of the other outcome.",
            lambda found: _failures(found) / found.args[1] if found.op == "/" else None,
            chances=True,
        ),
        *_matrix_slips(ROOT_SLIPS),
    ]
)
def root(formula: Formula, variable: Formula, solution: Formula | None = None) -> Formula:
    """Return the value of a symbol at which a derivative is zero. Across the ranges in `symbols`, it must be the only
    such value in the symbol's range, and the derivative must fall through zero there, so that it is a maximum.
    In a vector, the derivative must be linear. Otherwise give the `solution`, which is then verified."""
    name = variable_name(variable)
    if awaits_answer(lift(formula)):
        return node("root", formula, variable)
    if solution is not None:
        return verified_root(tidy(lift(formula)), variable, tidy(lift(solution)))
    if has_shape(formula) or has_shape(variable):
        return linear_root(tidy(lift(formula)), variable)
    ranges = tuple((leaf.name, leaf.domain) for leaf in symbols_in(lift(formula)).values() if leaf.name != name)
    return _maximizer(lift(formula), name, variable.domain or (-INF, INF), ranges)


_PROBES = 12
_REACHES = (100, 1, 10**4, Fraction(1, 100), 10**7)
"""How far to look along a range with no end. A sum over the sample has one, and may be of any size."""
_NUDGE = Fraction(1, 10**9)


@lru_cache(maxsize=4096)
def _maximizer(formula: Formula, name: str, within: Range, ranges: tuple[tuple[str, Range | None], ...]) -> Formula:
    from quizgen.solvers.symbolic import zeros

    shape = Shape()
    candidates = [shape.restore(one) for one in zeros(tidy(shape.strip(formula)), name)]
    for reach in _REACHES:
        probes = _probes(ranges, reach)
        if verdicts := [(one, falls) for one in candidates if (falls := _falls(formula, name, within, one, probes))]:
            break
    else:
        raise MathError(f"the derivative is never zero within the range of {name}, so any maximum is at an end of it")
    if len(verdicts) > 1:
        raise MathError(f"the derivative is zero at more than one value of {name}. Narrow its range")
    found, falls = verdicts[0]
    if not all(falls):
        raise MathError(f"the derivative is zero at {name} = {source(tidy(found))}, but that is not a maximum")
    return found


def _probes(ranges: tuple[tuple[str, Range | None], ...], reach: Number) -> list[dict[str, Number]]:
    # Each symbol strides through its range at its own pace, so that the probes do not lie on one line.
    return [
        {
            name: probe(ends, Fraction(step * 5 * (i + 1) ** 2 % 13 * 2 + 1, 27), reach)
            for i, (name, ends) in enumerate(ranges)
        }
        for step in range(1, _PROBES + 1 if ranges else 2)
    ]


def _falls(formula: Formula, name: str, within: Range, zero: Formula, probes: list[dict[str, Number]]) -> list[bool]:
    """Say, for each probe that puts a zero within range, whether the formula passes from positive to negative."""
    found = []
    for values in probes:
        try:
            at = evaluate(zero, values)
            if within[0] < at < within[1]:
                step = (numbers.absolute(at) or 1) * _NUDGE
                before, after = (evaluate(formula, values | {name: numbers.number(at + s)}) for s in (-step, step))
                found.append(before > 0 > after)
        except MathError:
            continue
    return found
