"""A choice whose distractors are computed from mistakes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from quizgen.expressions import numbers
from quizgen.expressions.display import as_decimal, significant, text
from quizgen.expressions.formulas import Formula
from quizgen.expressions.latex import digits_latex, fraction_latex, latex
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value, is_number
from quizgen.kinds.fields import Computed
from quizgen.kinds.options.candidates import (
    Candidate,
    answer_range,
    from_mistakes,
    known_range,
    near_formulas,
    near_values,
)
from quizgen.kinds.options.lettering import DraftOption, explanation, lettered, toxic_offer
from quizgen.kinds.options.outlines import is_sum, odd_one_out
from quizgen.kinds.options.ranking import ranked
from quizgen.kinds.precision import checked_key, precision
from quizgen.marking.tolerances import Tolerance
from quizgen.variants.context import PartContext, is_ordinary
from quizgen.variants.model import Option, Part
from quizgen.variants.printing import Printed, as_prose, fixed_digits

DEFAULT_FIGURES = 3
NO_MISTAKE = "No usual mistake leads here. Compare your steps with the solution."
_LONGEST_WHOLE = 10**12
_MOST_TERMS = 80
_LOOK_ALIKE_TRIES = 30


def _rounding(asked: PartContext[Computed]) -> Tolerance:
    """Return the precision to which options are shown."""
    tolerance = asked.tolerance
    return (
        tolerance
        if tolerance and tolerance.kind in ("decimals", "sigfigs")
        else Tolerance("sigfigs", str(DEFAULT_FIGURES))
    )


def _digits(value: Number, rounding: Tolerance, *, keep_zeros: bool) -> str:
    places = int(rounding.amount)
    if isinstance(value, int) and abs(value) < _LONGEST_WHOLE and not (keep_zeros and abs(value) < 10 ** (places - 1)):
        return str(value)
    if rounding.kind == "sigfigs" or not numbers.absolute(value) < _LONGEST_WHOLE:
        return significant(value, places if rounding.kind == "sigfigs" else DEFAULT_FIGURES, keep_zeros=keep_zeros)
    return fixed_digits(value, places) if keep_zeros else text(numbers.round_to(value, places))


def _grouped_alike(shown: list[str]) -> list[str]:
    """Group the thousands of every whole number if one is long enough to need it: 70400 looks odd beside 140,800."""
    if not any("{,}" in one for one in shown):
        return shown
    return [f"{int(one):,}".replace(",", "{,}") if re.fullmatch(r"-?[0-9]+", one) else one for one in shown]


class _Options:
    """The options of one part of one paper."""

    def __init__(self, asked: PartContext[Computed]) -> None:
        self.asked, self.key = asked, asked.key
        self.numeric = is_number(self.key)
        if self.numeric:
            checked_key(asked)
        self.rounding = _rounding(asked)
        show = asked.settings.show or asked.fields.show or "value"
        # A key with no working, such as a VC dimension, can only be shown as its value.
        working = self.formula(Candidate(self.key)) if self.numeric and show != "value" else None
        self.working = working if working is not None and working.args and working.size <= _MOST_TERMS else None
        self.show = "value" if self.working is None else show
        self._seen, self._formulas = {self._look(Candidate(self.key))}, [self.key]
        self._range = known_range(asked) if self.numeric else None

    def formula(self, candidate: Candidate) -> Formula | None:
        if candidate.formula is not None:
            return candidate.formula
        working = self.asked.solved.mistaken(candidate.combination).working(self.asked.name)
        return working if isinstance(working, Formula) else None

    def _look(self, candidate: Candidate) -> str:
        if self.show != "value":
            formula = self.formula(candidate)
            return latex(candidate.value if formula is None else formula)
        return _digits(candidate.number, self.rounding, keep_zeros=False) if self.numeric else latex(candidate.value)

    def fresh(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """Yield the candidates that can stand beside the key and beside all that were yielded before."""
        for candidate in candidates:
            value = candidate.value
            if self.numeric and not (is_ordinary(value) and abs(numbers.magnitude(value)) < 300):
                continue
            if self._range and not numbers.is_between(candidate.number, *self._range):
                continue
            if (look := self._look(candidate)) in self._seen or (
                not candidate.combination and self.asked.is_right(value)
            ):
                continue
            if isinstance(self.key, Formula):
                if any(self.asked.same(value, other) for other in self._formulas):
                    continue
                self._formulas.append(value)
            self._seen.add(look)
            yield candidate

    def _near(self, above: bool | None) -> Iterator[Candidate]:
        rng = self.asked.rng.about("near", str(above))
        if isinstance(self.key, Formula):
            yield from self.fresh(near_formulas(self.key, rng))
        elif self.working is not None:
            low, high = answer_range(self.asked)
            near = (one for one in near_formulas(self.working, rng) if low < one.number < high)
            yield from self.fresh(one for one in near if above in (None, bool(one.number > numbers.number(self.key))))
        elif self.numeric:
            for side in (True, False) if above is None else (above,):
                yield from self.fresh(near_values(self.asked, side, rng))

    def distractors(self) -> list[Candidate]:
        asked, count = self.asked, self.asked.fields.count
        mistakes = self.fresh(from_mistakes(asked, asked.rng.about("pick")))
        if self.numeric and asked.fields.only is None:
            chosen = ranked(numbers.number(self.key), count, mistakes, self._near, asked.rng.about("rank")) or []
        else:
            chosen = list(islice(chain(mistakes, self._near(None)), count - 1))
        if len(chosen) < count - 1:
            message = f"{count} options that do not clash cannot be made for the key {text(self.key)}."
            raise asked.fault(f"{message} Ask for fewer, or add mistakes.", "options")
        is_formula = self.working is not None or isinstance(self.key, Formula)
        return self._with_look_alike(chosen, mistakes) if is_formula and asked.fields.only is None else chosen

    def _with_look_alike(self, chosen: list[Candidate], mistakes: Iterator[Candidate]) -> list[Candidate]:
        """If the key is the odd one out, put in a distractor that looks like it. The key keeps its rank."""
        key = self._look(Candidate(self.key))
        if odd_one_out([key, *map(self._look, chosen)]) != 0:
            return chosen

        def side(candidate: Candidate) -> bool:
            return self.numeric and bool(candidate.number > numbers.number(self.key))

        for candidate in chain(islice(mistakes, _LOOK_ALIKE_TRIES), self._near(None)):
            places = [index for index, one in enumerate(chosen) if side(one) == side(candidate)]
            if places and is_sum(self._look(candidate)) == is_sum(key):
                return [*chosen[: places[-1]], candidate, *chosen[places[-1] + 1 :]]
        return chosen

    def values_shown(self, given: Sequence[Value]) -> tuple[list[str], bool]:
        """Return the values as LaTeX, all in one style so that none stands out, and whether any was rounded."""
        if not self.numeric:
            return [latex(value) for value in given], False
        values = [numbers.number(value) for value in given]
        plain = [
            value
            for value in values
            if not isinstance(value, numbers.Inexact) and numbers.absolute(value) < _LONGEST_WHOLE
        ]
        if len(plain) == len(values):
            if all(as_decimal(value, DEFAULT_FIGURES + 1) for value in plain):
                return [latex(value) for value in plain], False
            if all(value.denominator <= 200 for value in plain) and not self.asked.fields.model_fields_set & {
                "decimals",
                "sigfigs",
            }:
                return [fraction_latex(value) for value in plain], False
        keep_zeros = not all(isinstance(value, int) or value > _LONGEST_WHOLE for value in values)
        return [digits_latex(_digits(value, self.rounding, keep_zeros=keep_zeros)) for value in values], keep_zeros

    def _text(self, candidate: Candidate, shown: str, rounded: bool) -> str:
        if not self.numeric:
            return as_prose(candidate.value)
        formula = None if self.show == "value" else self.formula(candidate)
        if formula is None or not formula.args:
            return as_prose(Printed(shown))
        sign = r"\approx" if rounded or "times" in shown else "="
        return f"${latex(formula)}$" if self.show == "formula" else f"${latex(formula)} {sign} {shown}$"

    def offer(self, candidate: Candidate, shown: str, rounded: bool) -> DraftOption:
        asked, value = self.asked, candidate.value
        correct = not candidate.combination and candidate.formula is None and value is self.key
        prose = self._text(candidate, shown, rounded)
        if correct:
            return DraftOption(Option(prose, text(value), correct), value)
        causes = [candidate.combination] if candidate.combination else []
        if self.show == "value":
            causes += [one for one, led_to in asked.single_mistakes() if led_to == value and one not in causes]
        wrong = tuple([asked.wrong("", cause) for cause in causes])
        names, feedback = explanation(wrong) if wrong else ((), NO_MISTAKE)
        return DraftOption(Option(prose, text(value), mistakes=names, feedback=feedback), value, wrong)


def build(asked: PartContext[Computed]) -> Part:
    options = _Options(asked)
    candidates = [Candidate(options.key), *options.distractors()]
    shown, rounded = options.values_shown([candidate.value for candidate in candidates])
    shown = _grouped_alike(shown)
    offers = [options.offer(candidate, digits, rounded) for candidate, digits in zip(candidates, shown, strict=True)]
    if len({offer.option.text for offer in offers}) < len(offers):
        raise asked.fault("two options clash as shown.", "options")
    if toxic := toxic_offer(asked, offers, asked.fields.toxic):
        offers.append(toxic)
    if asked.fields.shuffle or not options.numeric:
        offers = asked.rng.about("order").shuffled(offers)
    else:
        offers.sort(key=lambda offer: offer.value if is_number(offer.value) else numbers.INF)
    note = f"Values are rounded to {precision(options.rounding)}." if rounded and options.show != "formula" else ""
    return lettered(asked, offers, note)
