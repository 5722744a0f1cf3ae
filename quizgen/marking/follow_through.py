"""Follow-through: whether a wrong answer is right given the student's own earlier answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.algebra import tidy
from quizgen.expressions.codec import flattened
from quizgen.expressions.formulas import Formula, evaluate, lift, primed, substitute, symbol, symbols_in, walk
from quizgen.expressions.language import parse
from quizgen.expressions.numbers import Number
from quizgen.expressions.shapes import misfit
from quizgen.expressions.values import Value, force, is_number
from quizgen.marking.equivalence import Domains, same_formula
from quizgen.marking.marks import Mark, Unreadable
from quizgen.marking.matrix_points import size_names
from quizgen.marking.rules import FollowThrough, Rule, ValueRule
from quizgen.marking.slips import is_slip
from quizgen.marking.tolerances import USUAL_PRECISION, Tolerance, margin, within
from quizgen.marking.widgets import Pick
from quizgen.marking.work import spend_on

_FOLLOWED = Mark(
    "correct", 1.0, feedback="This is right given your own earlier answer, so it earns its points.", followed=True
)
_DOUBTED = Mark(
    "unreadable", reason="It follows from an earlier answer that is too far off to be a slip.", followed=True
)


def followed(part: str, rules: Mapping[str, Rule], typed: Mapping[str, str], marks: Mapping[str, Mark]) -> Mark | None:
    """Return the mark of a wrong answer that follows from earlier answers which did not make it trivial.

    It is `Unreadable` if it follows only in a less likely reading.
    """
    rule, follow = rules[part], rules[part].follow
    if follow is None:
        return None
    valued = {name: other for name, other in rules.items() if isinstance(other, ValueRule)}
    if not isinstance(rule, ValueRule) or not set(follow.answers.values()) <= set(valued):
        return None
    earlier = {name: marks[name] for name in follow.answers.values()}
    own = {
        name: typed[name] for name, mark in earlier.items() if mark.followed or mark.verdict in ("correct", "incorrect")
    }
    # A known mistake can lead to a very short formula. An unexplained one that short was likely chosen to save work.
    unexplained = [name for name in own if marks[name].verdict != "correct" and not marks[name].mistakes]

    def holds(written: str) -> bool:
        try:
            return _follows(rule, follow, written, valued, own, is_explained=not unexplained)
        except (MathError, Unreadable):
            # The earlier answer leaves this part with no key, as ln(0) does.
            return False

    if not own:
        return None
    if holds(typed[part]):
        is_honest = all(not marks[name].followed and _is_slip(valued[name], own[name]) for name in unexplained)
        return _FOLLOWED if is_honest else _DOUBTED
    if any(map(holds, rule.other_readings(typed[part]))):
        raise Unreadable("It can be read in two ways, and one of them follows from an earlier answer.")
    return None


def _is_slip(rule: ValueRule, typed: str) -> bool:
    """An option was offered, so it was not invented. A typed answer must be near the key."""
    return isinstance(rule.widget, Pick) or is_slip(rule.value(typed), rule.thawed(rule.key), rule.up_to_constant_in)


def _follows(
    rule: ValueRule,
    follow: FollowThrough,
    typed: str,
    rules: Mapping[str, ValueRule],
    given: Mapping[str, str],
    *,
    is_explained: bool,
) -> bool:
    intervals = {name: ends for other in (*rules.values(), rule) for name, ends in other.symbols.items()}
    domains = replace(rule, symbols=intervals).domains
    values: dict[str, Value] = {name: symbol(name, domains[name]) for name in intervals}
    values |= {name: symbol(name, shape=shape) for other in (*rules.values(), rule) for name, shape in other.arrays}
    began_with_unit = False
    for name, earlier in follow.answers.items():
        true = rules[earlier].thawed(rules[earlier].key)
        own = values[name] = rules[earlier].value(given[earlier]) if earlier in given else true
        if isinstance(own, Formula) and misfit(own):
            return False
        is_trivial = _is_constant if is_explained else _is_bare
        if is_trivial(own, domains) and not is_trivial(true, domains):
            return False
        began_with_unit |= not isinstance(own, Formula) and own != true and own in (0, 1, -1)
    result = _worked_out(parse(follow.expression).evaluate(values))
    answer, key = rule.value(typed), rule.thawed(rule.key)
    if isinstance(key, Formula):
        if same_formula(lift(answer), lift(0), domains):
            return False
        if not is_explained and _is_bare(answer, domains) and not _is_bare(key, domains):
            return False
        if follow.root_in:
            return _is_root(lift(answer), lift(result), follow.root_in, domains)
        return same_formula(lift(answer), lift(result), domains, rule.up_to_constant_in)
    if isinstance(key, tuple):
        is_whole = all(isinstance(entry, int) for entry in flattened(result))
        tolerance = rule.tolerance or (None if is_whole else USUAL_PRECISION)
        return any(flattened(answer)) and replace(rule, tolerance=tolerance).agrees(answer, result)
    if not is_number(answer) or answer == 0 or (began_with_unit and answer in (1, -1)):
        return False
    if follow.root_in:
        return _is_near_root(answer, lift(result), follow.root_in, rule.tolerance)
    new_key = numbers.settle(evaluate(lift(result)))
    return within(answer, new_key, rule.tolerance or (None if isinstance(new_key, int) else USUAL_PRECISION))


def _worked_out(value: Value) -> Value:
    """An earlier answer may stand many times in a later key, so its length is counted each time."""
    for entry in flattened(value):
        for inner in walk(entry) if isinstance(entry, Formula) else ():
            spend_on(inner.op, 70)
    return force(value)


def _is_constant(value: Value, domains: Domains) -> bool:
    """Say whether a value is a formula that does not depend on its symbols, however it is written."""
    if not isinstance(value, Formula):
        return False
    sizes = size_names([value])
    moved = substitute(value, {name: primed(leaf) for name, leaf in symbols_in(value).items() if name not in sizes})
    return same_formula(value, moved, {**domains, **{f"{name}'": ends for name, ends in domains.items()}})


def _is_bare(value: Value, domains: Domains) -> bool:
    """Say whether a value is a formula that comes to a constant or a lone symbol, so that no work is left."""
    if not isinstance(value, Formula):
        return False
    leaves = symbols_in(value).values()
    return _is_constant(value, domains) or any(same_formula(value, leaf, domains) for leaf in leaves)


def _is_root(answer: Formula, expression: Formula, variable: str, domains: Domains) -> bool:
    if variable in symbols_in(answer) or same_formula(expression, lift(0), domains):
        return False
    return same_formula(substitute(tidy(expression), {variable: answer}), lift(0), domains)


def _is_near_root(answer: Number, expression: Formula, variable: str, tolerance: Tolerance | None) -> bool:
    reach = margin(answer, tolerance or USUAL_PRECISION)
    below, middle, above = (evaluate(expression, {variable: answer + step}) for step in (-reach, 0, reach))
    # Across a pole the sign changes too, but the middle value does not lie between the others.
    low, high = sorted((below, above))
    return low < middle < high and low <= 0 <= high
