"""A part that is answered with a vector or a matrix."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator

from quizgen.authoring.fields import lower_case
from quizgen.authoring.question_fields import PartChecker
from quizgen.expressions import numbers
from quizgen.expressions.codec import flattened, freeze, thaw
from quizgen.expressions.display import significant, text
from quizgen.expressions.latex import digits_latex, latex, matrix_latex
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value
from quizgen.kinds.accepting import ANY_EXAMPLE, as_example
from quizgen.kinds.fields import Measured, PerEntry
from quizgen.kinds.options.candidates import Candidate, from_mistakes
from quizgen.kinds.options.computed import NO_MISTAKE
from quizgen.kinds.options.lettering import DraftOption, lettered, toxic_offer
from quizgen.kinds.options.rejudging import rejudged
from quizgen.kinds.precision import precision, rounded_working_note, shown_figures, written
from quizgen.marking.kinds.matrix import MatrixRule, UpTo
from quizgen.marking.tolerances import USUAL_PRECISION, Tolerance, within
from quizgen.marking.widgets import Drawing
from quizgen.variants.context import PartContext, is_ordinary
from quizgen.variants.follow_through import follow_through
from quizgen.variants.model import Option, Part
from quizgen.variants.printing import reads_exactly
from quizgen.variants.rng import Rng
from quizgen.variants.rounded_working import keys_from_rounded
from quizgen.variants.runs import Fault

MAX_SIDE = 10
_NEAR_TRIES = 100
_FREEDOMS = {
    "sign": "Either sign is accepted.",
    "scale": "Any non-zero multiple is accepted.",
    "row_order": "Any order of the {} is accepted.",
}


class Matrix(Measured, PerEntry):
    example = "answer: [[1, -2], [0.5, 4]]"
    can_be_choice = True
    up_to: Annotated[UpTo, BeforeValidator(lower_case)] | None = None
    """How an answer may differ from the key."""
    draw: Annotated[Literal["line", "points"], BeforeValidator(lower_case)] | None = None
    """Lets the student place the numbers on the question's plot_scatter: a line (w1, w2, b), or points."""

    def check(self, checker: PartChecker) -> None:
        checker.require("answer")
        if self.accept and self.up_to:
            raise checker.error('has "accept" and "up_to". Keep one.', "up_to")
        super().check(checker)

    def tolerance(self, asked: PartContext[Self]) -> Tolerance | None:
        return self.typed_tolerance(asked)

    def build(self, asked: PartContext[Self]) -> Part:
        if asked.settings.as_kind == "choice":
            return _as_choice(asked)
        return asked.solved.once(("matrix", asked.id), lambda: _typed(asked))

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        if issued.options:
            return rejudged(asked, issued)
        if _shape(asked.key) != _shape(thaw(issued.rule.key)):
            raise asked.fault("its key must keep the shape that students were asked for.", "answer")
        return _typed(asked)


def _rows(value: Value) -> list[list[Value]]:
    """Return a matrix's rows. A vector is one row."""
    if not isinstance(value, tuple) or not value:
        return []
    return [list(row) for row in value if isinstance(row, tuple)] or [list(value)]


def _shape(value: Value) -> tuple[int, int] | None:
    """Return the rows and columns of a vector or matrix of finite numbers, and None for any other value."""
    rows = _rows(value)
    is_even = len({len(row) for row in rows}) == 1 and sum(map(len, rows)) == len(flattened(value)) > 0
    return (len(rows), len(rows[0])) if is_even and all(is_ordinary(one) for row in rows for one in row) else None


def _numbers(value: Value) -> list[Number]:
    return [numbers.number(entry) for entry in flattened(value)]


def _rule(asked: PartContext[Matrix]) -> MatrixRule:
    key, fields, shape = asked.key, asked.fields, _shape(asked.key)
    if shape is None:
        raise asked.fault(f"the key must be a vector or a matrix of finite numbers, not {text(key)}.", "answer")
    if max(shape) > MAX_SIDE:
        raise asked.fault(f"the key may have at most {MAX_SIDE} rows and {MAX_SIDE} columns.", "answer")
    if any(_numbers(key)) and all(within(0, entry, asked.tolerance) for entry in _numbers(key)):
        raise asked.fault(f"zero is inside the tolerance of the key {text(key)}. Tighten it, or use sigfigs.", "answer")
    if fields.up_to == "scale" and not any(_numbers(key)):
        raise asked.fault("the key is zero, so it has no direction.", "answer")
    scoring, condition = "all_or_nothing" if fields.accept else fields.scoring, fields.condition(asked)
    return MatrixRule(freeze(key), asked.tolerance, fields.arithmetic, scoring, fields.up_to, condition=condition)


def _drawing(asked: PartContext[Matrix]) -> Drawing | None:
    if (shape := asked.fields.draw) is None:
        return None
    rows = _rows(asked.key)
    if (len(rows), len(rows[0])) != ((1, 3) if shape == "line" else (len(rows), 2)):
        wanted = "the three numbers w1, w2 and b" if shape == "line" else "a point, or a row for each point"
        raise asked.fault(f'with "draw: {shape}", the key must be {wanted}.', "draw")
    for name in re.findall(r"\]\(figure:(\w+)\)", f"{asked.prose('ask')} {asked.solved.prose('prompt')}"):
        if plane := asked.solved.figures[name].plane:
            return Drawing(shape, name, tuple(plane))
    raise asked.fault('"draw" needs a plot_scatter in the prompt or in the part\'s "ask".', "draw")


def _is_wrong(asked: PartContext[Matrix], rule: MatrixRule, value: Value) -> bool:
    if _shape(value) != _shape(asked.key):
        return False
    return not (asked.is_right(value) if rule.condition else rule.agrees(value, asked.key))


def _shown(value: Value, figures: int | None) -> str:
    """Return a value as LaTeX, with its entries rounded to so many figures."""
    rows = [[numbers.number(entry) for entry in row] for row in _rows(value)]
    return matrix_latex(
        [[digits_latex(significant(one, figures)) if figures else latex(one) for one in row] for row in rows]
    )


def _shown_key(key: Value, tolerance: Tolerance | None) -> str:
    """Return the key as prose. Fractions are followed by their decimals, in separate math so that a line can wrap."""
    exact, rounded = _shown(key, None), _shown(key, max(shown_figures(entry, tolerance) for entry in _numbers(key)))
    if not all(map(reads_exactly, _numbers(key))):
        return rf"$\approx {rounded}$"
    return rf"${exact}$ ${{}}\approx {rounded}$" if r"\frac" in exact else f"${exact}$"


def _typed(asked: PartContext[Matrix]) -> Part:
    rule, key, tolerance, follow = _rule(asked), asked.key, asked.tolerance, follow_through(asked)
    wrong = tuple(
        asked.wrong(freeze(value), one) for one, value in asked.single_mistakes() if _is_wrong(asked, rule, value)
    )
    others = keys_from_rounded(asked, tolerance)
    rule = replace(rule, from_rounded=tuple(map(freeze, others)), drawing=_drawing(asked))
    sentences = (
        # Without a tolerance the entries are whole numbers, and often labels, so there is no precision to state.
        ANY_EXAMPLE if rule.condition else f"Give each entry to {precision(tolerance)}." if tolerance else "",
        _FREEDOMS.get(rule.up_to or "", "").format("rows" if len(_rows(key)) > 1 else "entries"),
        "Write numbers, not calculations." * (not rule.arithmetic),
    )
    shown = _shown_key(key, tolerance)
    try:
        as_choice = _as_choice(replace(asked, rng=asked.shared_rng))
    except Fault:
        as_choice = None
    return asked.part(
        replace(
            rule,
            wrong=wrong,
            follow=follow,
            symbols=asked.symbols if follow else {},
            arrays=asked.arrays if follow else (),
        ),
        " ".join(filter(None, sentences)),
        rule.widget.response([written(entry, tolerance) for entry in _numbers(key)]),
        as_example(shown)
        if rule.condition
        else shown + rounded_working_note([f"${_shown(other, None)}$" for other in others]),
        as_choice=as_choice,
    )


def _slips(chosen: list[Candidate], rng: Rng) -> Iterator[Candidate]:
    """Yield options with a slip in any one that is chosen so far, so that the key is not the one most like the rest."""
    for _ in range(_NEAR_TRIES):
        value = chosen[rng.below(len(chosen))].value
        entries = _numbers(value)
        for _ in range(1 + rng.below(len(entries))):
            at = rng.below(len(entries))
            one, other = entries[at], entries[rng.below(len(entries))]
            slips = (one + 1, one - 1, 2 * one) if isinstance(one, int) else (one / 2, 2 * one)
            entries[at] = numbers.number(
                (*slips, -one if min(entries) < 0 else other, other)[rng.below(len(slips) + 2)]
            )
        width, is_vector = len(_rows(value)[0]), not freeze(value).startswith("[[")
        rows = tuple(tuple(entries[start : start + width]) for start in range(0, len(entries), width))
        yield Candidate(rows[0] if is_vector else rows)


def _as_choice(asked: PartContext[Matrix]) -> Part:
    rule, count, chosen = _rule(asked), asked.fields.count, [Candidate(asked.key)]
    figures = int(
        (asked.tolerance if asked.tolerance and asked.tolerance.kind == "sigfigs" else USUAL_PRECISION).amount
    )
    seen = {_shown(asked.key, figures)}
    for candidate in chain(from_mistakes(asked, asked.rng.about("pick")), _slips(chosen, asked.rng.about("near"))):
        value = candidate.value
        if _shape(value) != _shape(asked.key) or (look := _shown(value, figures)) in seen:
            continue
        seen.add(look)
        if rule.condition and asked.is_right(value):
            continue
        # Distractors that look different can be one answer only where sign, scale or order is free.
        if not any(rule.agrees(value, one.value) for one in (chosen if rule.up_to else chosen[:1])):
            chosen.append(candidate)
        if len(chosen) == count:
            break
    else:
        raise asked.fault(f"{count} options cannot be made for the key {text(asked.key)}. Ask for fewer.", "options")
    # All options are rounded or none is, so that no style stands out.
    is_exact = all(reads_exactly(entry) for one in chosen for entry in _numbers(one.value))
    offers = []
    for one in chosen:
        option = Option(f"${_shown(one.value, None if is_exact else figures)}$", text(one.value), one is chosen[0])
        if one.combination:
            offers.append(DraftOption(option, one.value).explained([asked.wrong("", one.combination)]))
        else:
            offers.append(DraftOption(replace(option, feedback=NO_MISTAKE * (not option.correct)), one.value))
    if toxic := toxic_offer(asked, offers, asked.fields.toxic):
        offers.append(toxic)
    note = "" if is_exact else f"Entries are rounded to {precision(Tolerance('sigfigs', str(figures)))}."
    return lettered(asked, asked.rng.about("order").shuffled(offers), note)
