"""Drawing variants of one question."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from quizgen.authoring.questions import Question, Written, value_or_words
from quizgen.errors import MathError, QuizgenError, suggestion
from quizgen.expressions.display import text
from quizgen.expressions.language import Expression, parse
from quizgen.marking.rules import ValueRule
from quizgen.marking.widgets import Pick
from quizgen.prose import tree
from quizgen.prose.math import math_faults
from quizgen.variants.context import Kind, PartContext, Settings, is_whole, kind_of
from quizgen.variants.mistakes import mistakes_of
from quizgen.variants.model import Part, Variant, prose_of
from quizgen.variants.prose_templates import ProseTemplates
from quizgen.variants.random_functions import Below
from quizgen.variants.rng import Rng
from quizgen.variants.runs import Fault, Run, Tied
from quizgen.variants.shared_steps import SharedSteps
from quizgen.variants.solving import SolvedDraw
from quizgen.variants.stages import Staged, at_once, in_step
from quizgen.variants.time_limits import Stopwatch
from quizgen.variants.worked_solution import worked_steps

MAX_ATTEMPTS = 1000
_MOST_FAULTS = 100
_MOST_KEPT = 256
_MOST_OTHER_DRAWS = 5000
_SAMPLE_DRAWS, _SAMPLE_ATTEMPTS = 32, 300
# No 0, 1, I, O or U, which are misread, and no E, with which a spreadsheet sees a number.
_ID_LETTERS = "ABCDFGHJKLMNPQRSTVWXYZ"
_ID_SIGNS = _ID_LETTERS + "23456789"


def variant_id(rng: Rng) -> str:
    return _ID_LETTERS[rng.below(len(_ID_LETTERS))] + "".join([_ID_SIGNS[rng.below(len(_ID_SIGNS))] for _ in range(6)])


def _below(rng: Rng, attempt: int, param: str) -> Below:
    return rng.about(param, attempt).below


def _pin(question: Question, name: str, written: str) -> Written | int:
    """Read a fixed value. A table's row is named by its number from 1, or by the text of one of its cells."""
    if name not in question.params:
        raise QuizgenError(f'"{question.id}" has no param "{name}".{suggestion(name, question.params)}')
    rows = question.fields.params[name]
    if "" not in rows[0]:
        numbered = [index for index in range(len(rows)) if str(index + 1) == written]
        matching = numbered or [index for index, row in enumerate(rows) if written in row.values()]
        if not matching:
            raise QuizgenError(
                f'"{name}" has no row "{written}". Give a number from 1 to {len(rows)}, or a cell\'s text.'
            )
        return matching[0]
    value = value_or_words(written, ())
    if isinstance(value, Expression) and value.names & question.needs.keys():
        raise MathError(f'the value for "{name}" cannot use the question\'s own names.')
    return value


def _is_lost_image(node: tree.Node) -> bool:
    return node.kind == "image" and not node.text.startswith("figure:")


class VariantGenerator:
    """Draws a question as one entry of an exam asks for it. Equal params are solved once."""

    def __init__(self, question: Question, seed: str, slot: str = "", settings: Settings | None = None) -> None:
        self.question, self.slot, self.settings = question, slot or question.id, settings or Settings()
        self.mistakes = mistakes_of(question)
        self._templates = ProseTemplates(question)
        self._rng = Rng(seed).about(self.slot)
        self._pins = {name: _pin(question, name, written) for name, written in self.settings.pins.items()}
        self._solved: dict[Hashable, SolvedDraw] = {}
        self._shared = SharedSteps(question)
        self._is_always_whole = cache(self._samples_whole)
        self._other_draws: dict[Hashable, str] = {}

    def solve(self, below_for: Callable[[str], Below]) -> SolvedDraw:
        """Draw the params, each from its own source of chance."""
        run = Run(self.question, self._pins, below_for, self._shared)
        values = tuple(run[name] for name in self.question.params)
        if (solved := self._solved.get(values)) is None:
            if len(self._solved) == _MOST_KEPT:
                del self._solved[next(iter(self._solved))]
            solved = self._solved[values] = SolvedDraw(run, self.mistakes, self._templates)
        return solved

    def forget(self) -> None:
        """Free the memory of the draws that were solved."""
        self._solved.clear()
        self._shared.forget()

    def solve_for(self, origin: str, attempt: int) -> SolvedDraw:
        return self.solve(lambda name: self._rng.about(origin, "param", name, attempt).below)

    def _samples_whole(self, name: str) -> bool:
        """Try draws that depend on the question alone, so that every paper and every release gets one verdict."""
        rng, met = Rng("whole keys"), 0
        for attempt in range(_SAMPLE_ATTEMPTS):
            with suppress(Fault):
                solved = self.solve(partial(_below, rng, attempt))
                if self.unmet(solved) is None:
                    if not is_whole(solved.run[name]):
                        return False
                    if (met := met + 1) == _SAMPLE_DRAWS:
                        break
        return met > 0

    def _from_other_draw(
        self, name: tuple[str, ...], held: Mapping[str, str], make: Callable[[SolvedDraw], str]
    ) -> str:
        key = name, *held.items()
        if key not in self._other_draws:
            if len(self._other_draws) == _MOST_OTHER_DRAWS:
                self._other_draws.clear()
            self._other_draws[key] = self._make_from_draw(self._rng.about("", "other draw", *name), held, make)
        return self._other_draws[key]

    def _make_from_draw(self, rng: Rng, held: Mapping[str, str], make: Callable[[SolvedDraw], str]) -> str:
        pins = self._pins | {name: _pin(self.question, name, written) for name, written in held.items()}
        fault, unmet, watch = None, 0, Stopwatch()
        for attempt in range(MAX_ATTEMPTS):
            run = Run(self.question, pins, partial(_below, rng, attempt), self._shared)
            solved = SolvedDraw(run, self.mistakes, self._templates)
            try:
                if (condition := self.unmet(solved)) is None:
                    return make(solved)
                unmet = condition
            except Fault as found:
                fault = found
            if watch.draw_is_overdue:
                break
        raise QuizgenError(fault.message, fault.place) if fault else self.no_draw_meets(unmet, attempt + 1)

    def unmet(self, solved: SolvedDraw) -> int | None:
        """Return the position of the first condition of `where` that a draw does not meet."""
        for index, condition in enumerate(self.question.fields.where):
            met = solved.run.evaluate(parse(condition), ("where", index))
            if not isinstance(met, bool):
                raise self.question.document.error(f'"where" must be true or false, not {text(met)}.', "where", index)
            if not met:
                return index
        return None

    def draw(self, origin: str, avoid: Collection[str] = ()) -> Variant:
        """Return a paper's first sound variant. A draw with a fingerprint in `avoid` is only a last resort."""
        return at_once(self._drawing(origin, avoid))

    def draw_each(self, origins: Sequence[str], avoid: Collection[str] = ()) -> list[Variant]:
        """Return what `draw` gives for each of these papers, sooner than one after another."""
        return in_step([self._drawing(origin, avoid) for origin in origins])

    def _drawing(self, origin: str, avoid: Collection[str]) -> Staged[Variant]:
        faults: list[QuizgenError] = []
        ties: list[QuizgenError] = []
        unmet, used, watch = 0, False, Stopwatch()
        for attempt in range(MAX_ATTEMPTS):
            solved = None
            try:
                solved = self.solve_for(origin, attempt)
                if (condition := self.unmet(solved)) is not None:
                    unmet = condition
                elif avoid and solved.fingerprint in avoid:
                    used = True
                elif faults or ties:
                    return self.variant(solved, origin, attempt)
                else:
                    # Other papers take turns with this attempt, so the time limit counts from its end.
                    watch = Stopwatch()
                    return (yield from self._building(solved, origin, attempt))
            except Tied as tie:
                ties.append(with_params(tie, solved))
            except Fault as fault:
                faults.append(with_params(fault, solved))
                if len(faults) == _MOST_FAULTS:
                    break
            if not used and watch.draw_is_overdue:
                break
        if used:
            return self.draw(origin)
        raise (faults or ties)[0] if faults or ties else self.no_draw_meets(unmet, attempt + 1)

    def no_draw_meets(self, condition: int, attempts: int) -> QuizgenError:
        fixed = "".join(f" with {name}={value}" for name, value in self.settings.pins.items())
        message = f'no draw{fixed} meets "where: {self.question.fields.where[condition]}" in {attempts:,} attempts.'
        message += " They are too slow to go on with." * (attempts < MAX_ATTEMPTS)
        return self.question.document.error(f"{message} Loosen it, or change the params.", "where", condition)

    def asked(self, solved: SolvedDraw, origin: str, attempt: int) -> Iterator[PartContext[Kind]]:
        parts, points = self.question.fields.parts, self.settings.points
        total = sum(part.points for part in parts.values())
        for part_id, fields in parts.items():
            share = fields.points if points is None or not total else fields.points * points / total
            own, shared = (
                self._rng.about(origin, "part", part_id, attempt),
                self._rng.about("", solved.fingerprint, part_id),
            )
            yield PartContext(
                solved,
                part_id,
                kind_of(fields),
                share,
                self.settings,
                own,
                shared,
                self._is_always_whole,
                self._from_other_draw,
            )

    def variant(self, solved: SolvedDraw, origin: str, attempt: int) -> Variant:
        """Return the variant for these params, or raise the fault that keeps it from being issued."""
        return at_once(self._building(solved, origin, attempt))

    def _building(self, solved: SolvedDraw, origin: str, attempt: int) -> Staged[Variant]:
        yield
        for name in self.question.steps:
            solved.run[name]
        yield
        contexts = list(self.asked(solved, origin, attempt))
        yield
        for asked in contexts:
            # A fault is kept, and raised again by the part that it concerns.
            with suppress(Fault):
                if asked.fields.tries_every_mistake:
                    asked.single_mistakes()
        yield
        parts = tuple([asked.fields.build(asked) for asked in contexts])
        self._check_kinds(parts)
        yield
        prompt = solved.prose("prompt")
        yield
        solution = solved.once("solution", lambda: f"{solved.prose('solution')}\n\n{worked_steps(solved.run)}".strip())
        yield
        shown = [
            (
                part.id,
                [option.value if option.listed is None else option.listed for option in part.options],
                *part.rows,
                *part.rule.hidden_draws,
            )
            for part in parts
        ]
        variant = Variant(
            variant_id(self._rng.about("", "id", self.question.id, solved.fingerprint, repr(shown))),
            self.question.id,
            self.slot,
            self.question.title,
            solved.params,
            prompt,
            parts,
            solution,
            origin=origin,
            attempt=attempt,
        )
        self._check_prose(solved, variant)
        if not solved.figures:
            return variant
        names = dict.fromkeys(re.findall(r"\]\(figure:(\w+)\)", " ".join(prose_of(variant))))
        return replace(variant, figures={name: solved.figures[name] for name in names if name in solved.figures})

    def mistakes_in(self, variant: Variant) -> list[str]:
        """Name the mistakes that lead to a wrong answer somewhere in a variant."""
        parts = self.asked(self.solve_for(variant.origin, variant.attempt), variant.origin, variant.attempt)
        names = [found[0].name for asked in parts if asked.has_key for found, _ in asked.single_mistakes()]
        names += [name for part in variant.parts for wrong in part.rule.wrong for name in wrong.mistakes]
        return list(dict.fromkeys(names))

    def _check_kinds(self, parts: tuple[Part, ...]) -> None:
        wanted = self.settings.as_kind
        picked = [isinstance(part.widget, Pick) for part in parts]
        typed = (
            isinstance(part.rule, ValueRule) and not is_picked for part, is_picked in zip(parts, picked, strict=True)
        )
        if wanted and not any(picked if wanted == "choice" else typed):
            raise self.question.document.error(f'no part of "{self.question.id}" can be asked as a {wanted}.', "parts")

    def _check_prose(self, solved: SolvedDraw, variant: Variant) -> None:
        for prose in prose_of(variant):
            if "$" in prose and (faults := math_faults(prose)):
                raise solved.run.fault(f"the math does not parse: {faults[0].rstrip('.')}.", solved.address_of(prose))
            if "![" in prose and any(map(_is_lost_image, tree.parse(prose).root.walk())):
                message = "an image would not be shown. Write it as ![alt text](file.png), with the file's own name."
                raise solved.run.fault(message, solved.address_of(prose))


def with_params(fault: QuizgenError, solved: SolvedDraw | None) -> QuizgenError:
    """Add to a fault the options of `quizgen preview` that bring it about."""
    if solved is None or not solved.params:
        return fault
    return QuizgenError(f"{fault.message} Seen with {solved.as_options()}", fault.place)
