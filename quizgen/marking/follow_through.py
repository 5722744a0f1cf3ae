"""Follow-through: whether a wrong answer is right given the student's own earlier answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.algebra import tidy
from quizgen.expressions.display import source
from quizgen.expressions.formulas import Formula, evaluate, lift, substitute, symbol, symbols_in
from quizgen.expressions.language import parse
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import force
from quizgen.marking.choices import read_letters, read_truth
from quizgen.marking.equivalence import Domains, same_formula
from quizgen.marking.formulas import domains_of, formula_in, read_formula
from quizgen.marking.marks import Mark, Unreadable
from quizgen.marking.numbers import number_in, read_number
from quizgen.marking.reading import read_key
from quizgen.marking.rules import LETTERS, FollowThrough, Rule, Tolerance
from quizgen.marking.tolerances import margin, within

_USUAL_PRECISION = Tolerance("sigfigs", "3")


def follows(part: str, rules: Mapping[str, Rule], typed: Mapping[str, str], marks: Mapping[str, Mark]) -> bool:
    """Say whether a part's answer follows from earlier answers that did not make it trivial.

    It is `Unreadable` if it follows only in a less likely reading.
    """
    rule, follow = rules[part], rules[part].follow
    if follow is None or not set(follow.answers.values()) <= set(marks):
        return False
    given = {earlier for earlier in follow.answers.values() if marks[earlier].verdict in ("correct", "incorrect")}
    # A known mistake can lead to a very short formula. An unexplained one that short was likely chosen to save work.
    is_explained = all(marks[earlier].verdict == "correct" or marks[earlier].mistakes for earlier in given)
    own = {earlier: typed[earlier] for earlier in given}

    def holds(written: str) -> bool:
        try:
            return _follows(rule, follow, written, rules, own, is_explained=is_explained)
        except (MathError, Unreadable):
            # The earlier answer leaves this part with no key, as ln(0) does.
            return False

    if not given:
        return False
    if holds(typed[part]):
        return True
    if any(map(holds, _other_readings(rule, typed[part]))):
        raise Unreadable("It can be read in two ways, and one of them follows from an earlier answer.")
    return False


def _other_readings(rule: Rule, typed: str) -> list[str]:
    if rule.kind not in ("number", "formula"):
        return []
    reading = (read_number if rule.kind == "number" else read_formula)(rule, typed)
    return [source(other) for other in (*reading.meanings[1:], *reading.fallbacks)]


def _follows(
    rule: Rule,
    follow: FollowThrough,
    typed: str,
    rules: Mapping[str, Rule],
    given: Mapping[str, str],
    *,
    is_explained: bool,
) -> bool:
    intervals = {name: ends for other in (*rules.values(), rule) for name, ends in other.symbols.items()}
    symbols, domains = tuple(intervals), domains_of(replace(rule, symbols=intervals))
    values: dict[str, Any] = {name: symbol(name, domains[name]) for name in symbols}
    began_with_unit = False
    for name, earlier in follow.answers.items():
        true = _key(rules[earlier], symbols)
        own = values[name] = _answer(rules[earlier], given[earlier], symbols) if earlier in given else true
        is_trivial = _is_constant if is_explained else _is_bare
        if is_trivial(own, domains) and not is_trivial(true, domains):
            return False
        began_with_unit |= not isinstance(own, Formula) and own != true and own in (0, 1, -1)
    result = force(parse(follow.expression).evaluate(values))
    answer, key = _answer(rule, typed, symbols), _key(rule, symbols)
    if isinstance(key, bool):
        return answer is result
    if isinstance(key, Formula):
        if same_formula(lift(answer), lift(0), domains):
            return False
        if not is_explained and _is_bare(answer, domains) and not _is_bare(key, domains):
            return False
        if follow.root_in:
            return _is_root(lift(answer), lift(result), follow.root_in, domains)
        return same_formula(lift(answer), lift(result), domains, rule.up_to_constant_in)
    if isinstance(answer, Formula) or answer == 0 or (began_with_unit and answer in (1, -1)):
        return False
    if follow.root_in:
        return _is_near_root(answer, lift(result), follow.root_in, rule.tolerance)
    new_key = numbers.settle(evaluate(lift(result)))
    return within(answer, new_key, rule.tolerance or (None if isinstance(new_key, int) else _USUAL_PRECISION))


def _key(rule: Rule, symbols: tuple[str, ...]) -> Any:
    if rule.kind in ("number", "formula"):
        key = read_key(rule.key, symbols)
        return key if rule.kind == "formula" else evaluate(key)
    return _answer(rule, rule.key, symbols)


def _answer(rule: Rule, typed: str, symbols: tuple[str, ...]) -> Any:
    """Return an answer as a value of the expression language."""
    if rule.kind == "number":
        return number_in(rule, typed)
    if rule.kind == "formula":
        return formula_in(rule, typed)
    if rule.kind == "true_false":
        return read_truth(rule, typed) == "true"
    if rule.kind == "choice" and rule.option_values:
        return force(read_key(rule.option_values[LETTERS.index(read_letters(rule, typed))], symbols))
    raise MathError(f"nothing follows from a {rule.kind} part")


def _is_constant(value: Any, domains: Domains) -> bool:
    """Say whether a value is a formula that does not depend on its symbols, however it is written."""
    if not isinstance(value, Formula):
        return False
    moved = substitute(value, {name: symbol(f"{name}'", domains[name]) for name in symbols_in(value)})
    return same_formula(value, moved, domains)


def _is_bare(value: Any, domains: Domains) -> bool:
    """Say whether a value is a formula that comes to a constant or a lone symbol, so that no work is left."""
    leaves = symbols_in(value).values() if isinstance(value, Formula) else ()
    return _is_constant(value, domains) or any(same_formula(value, leaf, domains) for leaf in leaves)


def _is_root(answer: Formula, expression: Formula, variable: str, domains: Domains) -> bool:
    if variable in symbols_in(answer) or same_formula(expression, lift(0), domains):
        return False
    return same_formula(substitute(tidy(expression), {variable: answer}), lift(0), domains)


def _is_near_root(answer: Number, expression: Formula, variable: str, tolerance: Tolerance | None) -> bool:
    reach = margin(answer, tolerance or _USUAL_PRECISION)
    below, middle, above = (evaluate(expression, {variable: answer + step}) for step in (-reach, 0, reach))
    # Across a pole the sign changes too, but the middle value does not lie between the others.
    low, high = sorted((below, above))
    return low < middle < high and low <= 0 <= high
