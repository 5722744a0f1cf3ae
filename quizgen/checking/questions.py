"""`quizgen check`: one question tested over many draws, or over all of them when there are few."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import cast

from quizgen.authoring.macro_files import raw_latex_faults
from quizgen.authoring.questions import DRAWS, Question
from quizgen.checking.conditions import ConditionTally
from quizgen.checking.examples import example_faults
from quizgen.checking.guessing import Guess, best_arrangement_guess, best_guess, best_truth_guess
from quizgen.checking.shortcuts import ShortcutTally
from quizgen.checking.solutions import try_solution
from quizgen.errors import Place, QuizgenError
from quizgen.expressions.codec import flattened
from quizgen.expressions.language import Expression
from quizgen.expressions.values import as_number
from quizgen.kinds.fields import Computed
from quizgen.kinds.options.candidates import answer_range
from quizgen.marking.parts import mark_parts
from quizgen.marking.rules import ValueRule
from quizgen.marking.tolerances import margin
from quizgen.marking.widgets import LETTERS, Pick, PickEach
from quizgen.variants.context import Kind, PartContext, Settings, is_ordinary, kind_of
from quizgen.variants.follow_through import earlier_answers
from quizgen.variants.generator import MAX_ATTEMPTS, VariantGenerator, with_params
from quizgen.variants.model import Option, Part, Variant
from quizgen.variants.runs import Fault, Tied
from quizgen.variants.solving import SolvedDraw
from quizgen.variants.time_limits import Stopwatch

_SEED = "check"
_MARKED_DRAWS, _PROBED_DRAWS = 20, 3
_CONFIRMING_DRAWS = 1000
_MOST_DRIFT, _RARE = 0.05, 0.05


@dataclass
class CheckReport:
    question: str
    draws: int = 0
    exhaustive: bool = False
    distinct: int = 0
    faults: dict[tuple[Place | None, str], str] = field(default_factory=dict)
    """The first fault of each kind at each place."""
    notes: list[str] = field(default_factory=list)
    distractors: int = 0
    from_mistakes: int = 0
    guess: Guess | None = None
    solved_parts: list[str] = field(default_factory=list)
    """The code parts that the author's own solution passes."""
    statements: set[tuple[str, bool]] = field(default_factory=set)
    """If it has no params, each listed option's text and whether it is right."""

    def add(self, fault: QuizgenError) -> None:
        kind = re.sub(r"[^a-z]", "", fault.message.partition(" Seen with")[0])[:40]
        self.faults.setdefault((fault.place, kind), str(fault))


class _TooMany(Exception):
    """The draws have more paths than were asked for."""


class _Odometer:
    """A source of chance that, run after run, takes every path through the draws."""

    def __init__(self, most: int) -> None:
        self._path: list[list[int]] = []
        self._position, self._paths, self._most = 0, 1, most

    def below(self, limit: int) -> int:
        if self._position == len(self._path):
            # Count paths as they appear, so that a draw that retries until it succeeds cannot loop for ever.
            self._paths += limit - 1
            if self._paths > self._most:
                raise _TooMany
            self._path.append([0, limit])
        self._position += 1
        return self._path[self._position - 1][0]

    def advance(self) -> bool:
        while self._path and self._path[-1][0] + 1 == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        self._position = 0
        return bool(self._path)


def _every_draw(generator: VariantGenerator, most: int) -> list[SolvedDraw] | None:
    odometer = _Odometer(most)
    try:
        found = [generator.solve(lambda _: odometer.below)]
        while odometer.advance():
            found.append(generator.solve(lambda _: odometer.below))
    except (Fault, _TooMany):
        return None
    return found


class _Check:
    def __init__(self, question: Question, settings: Settings) -> None:
        self.question, self.report = question, CheckReport(question.id)
        self.as_choice = settings.as_kind == "choice"
        self.generator = VariantGenerator(question, _SEED, _SEED, settings)
        self.is_sampled = True
        self.widgets: dict[str, Pick] = {}
        self.keys_by_text: dict[tuple[object, ...], list[str]] = {}
        self.choices: dict[str, list[list[Option]]] = defaultdict(list)
        self.truths: dict[str, list[Part]] = defaultdict(list)
        self.arrangements: dict[str, list[Part]] = defaultdict(list)
        self.shortcuts, self.conditions = ShortcutTally(), ConditionTally()
        self.effective: set[str] = set()
        self.unfollowed: set[str] = set()
        self.drifts: dict[str, list[float]] = defaultdict(list)
        """For each draw in which working from rounded answers misses a part's key, by what share of that key."""

    def run(self, draws: int, least_variants: int) -> CheckReport:
        report, everything = self.report, _every_draw(self.generator, draws)
        parts = [kind_of(part) for part in self.question.fields.parts.values()]
        report.exhaustive = everything is not None and not any(part.draws_options for part in parts)
        for fault in raw_latex_faults(self.question.document):
            report.add(fault)
        has_options = self.as_choice or any(part.has_options or part.is_arranged for part in parts)
        self.is_sampled = has_options or not report.exhaustive
        for index, solved in enumerate(everything or ()):
            with suppress(Tied):
                self._try(solved, f"all-{index}", 0, counted=False)
        for index in range(draws if self.is_sampled else 0):
            if not self._draw(str(index)):
                break
        if not (report.draws or report.faults):
            self._draw("")
        report.distinct = len(self.keys_by_text)
        for fault in example_faults(self.question):
            report.add(fault)
        if report.distinct:
            self._judge(least_variants)
        return report

    def try_solution(self, program: str) -> None:
        trials = [
            trial for paper in range(_PROBED_DRAWS) for trial in try_solution(self.generator.draw(str(paper)), program)
        ]
        failed = {trial.part: trial for trial in trials if not trial.passed}
        self.report.solved_parts = list(dict.fromkeys(trial.part for trial in trials if trial.part not in failed))
        for part, trial in failed.items():
            message = "\n        ".join([f'part "{part}": the solution fails.', *trial.lines()])
            self.report.add(self.question.document.error(message, "parts", part))

    def _draw(self, origin: str) -> bool:
        """Draw as `build` does, but keep a fault in place of drawing again."""
        watch, tie, condition = Stopwatch(), None, None
        for attempt in range(MAX_ATTEMPTS):
            try:
                solved = self.generator.solve_for(origin, attempt)
                if (condition := self._try(solved, origin, attempt, counted=True)) is None:
                    return True
            except Tied as found:
                tie = found
            except Fault as fault:
                self.report.add(fault)
                return True
            if watch.draw_is_overdue:
                break
        self.report.add(tie or self.generator.no_draw_meets(condition or 0, attempt + 1))
        return False

    def _try(self, solved: SolvedDraw, origin: str, attempt: int, *, counted: bool) -> int | None:
        try:
            if (condition := self.generator.unmet(solved)) is not None:
                return condition
            variant = self.generator.variant(solved, origin, attempt)
            for asked, part in zip(self.generator.asked(solved, origin, attempt), variant.parts, strict=True):
                self._observe(asked, part, counted)
            self._compare(solved, variant)
        except Tied:
            raise
        except Fault as fault:
            self.report.add(with_params(fault, solved))
        self.report.draws += 1
        return None

    def _observe(self, asked: PartContext[Kind], part: Part, counted: bool) -> None:
        if not asked.fields.uses_own_draw:
            self.effective.update(name for wrong in part.rule.wrong for name in wrong.mistakes)
            for weakness in asked.fields.weaknesses(asked, part) if self.report.draws < _PROBED_DRAWS else ():
                self.report.add(asked.fault(weakness))
        elif asked.has_key:
            self.effective.update(combination[0].name for combination, _ in asked.single_mistakes())
            if asked.fields.follows and not part.rule.follow:
                self.unfollowed.update([part.id] if earlier_answers(asked.solved.run, part.id) else [])
        if isinstance(rule := part.rule, ValueRule) and rule.from_rounded:
            self.drifts[part.id].append(_drift(rule))
        _refuse_clashes(asked, part.as_choice or part)
        # Where every draw is tried once and none is sampled, those draws are the sample.
        if asked.has_key and asked.fields.uses_own_draw and (counted or not self.is_sampled):
            if condition := asked.fields.condition(asked):
                self.conditions.add(asked, condition)
            else:
                self.shortcuts.add(asked, part)
        if counted and isinstance(part.widget, PickEach):
            self.arrangements[part.id].append(part)
        elif counted and isinstance(part.widget, Pick) and part.widget.words and self.question.params:
            self.truths[part.id].append(replace(part, ask=asked.solved.prose("prompt") + part.ask))
        if not (isinstance(part.widget, Pick) and part.options and counted):
            return
        self.widgets[part.id] = part.widget
        options = [option for option in part.options if not option.toxic]
        computed = asked.has_key and all(option.listed is None for option in options)
        if computed:
            self.report.distractors += len(options) - 1
            self.report.from_mistakes += sum(bool(option.mistakes) for option in options)
        if not (computed and _is_cramped(asked)):
            self.choices[part.id].append(options)

    def _compare(self, solved: SolvedDraw, variant: Variant) -> None:
        parts = variant.parts
        listed = [sorted(option.text for option in part.options if option.listed is not None) for part in parts]
        seen = (variant.prompt, *((part.ask, part.rows, part.rule.hidden_draws) for part in parts), repr(listed))
        if seen not in self.keys_by_text and len(self.keys_by_text) < _MARKED_DRAWS:
            marks = mark_parts({part.id: part.rule for part in parts}, {part.id: part.response for part in parts})
            for part in parts:
                if part.has_written_key and marks[part.id].verdict != "correct":
                    message = (
                        f'part "{part.id}": its own key, {part.response}, would be marked {marks[part.id].verdict}.'
                    )
                    raise solved.run.fault(message, ("parts", part.id))
        keys = [_key_in_words(part, part.id in self.question.answers) for part in parts]
        if self.keys_by_text.setdefault(seen, keys) != keys:
            raise solved.run.fault(
                "two draws read the same but have different keys. Show every param that matters.", ("prompt",)
            )

    def _guesses(self) -> dict[str, Guess | None]:
        """Return each part's best blind guess."""
        guesses = {part: best_guess(draws, self.widgets[part]) for part, draws in self.choices.items()}
        guesses |= {part: best_truth_guess(draws) for part, draws in self.truths.items()}
        return guesses | {part: best_arrangement_guess(draws) for part, draws in self.arrangements.items()}

    def _easy_conditions(self) -> list[tuple[str, str]]:
        return list(self.conditions.faults(is_exhaustive=self.report.exhaustive))

    def _confirmed(self) -> _Check:
        """A way to the key that seems to work is tried again, on fresh and more draws."""
        is_guessable = any(guess and guess.works for guess in self._guesses().values())
        is_easy = self._easy_conditions() or any(shortcut.is_fault for shortcut in self.shortcuts.shortcuts())
        if not self.is_sampled or not (is_guessable or is_easy):
            return self
        second = _Check(self.question, self.generator.settings)
        for index in range(_CONFIRMING_DRAWS):
            second._draw(f"again-{index}")
        return second

    def _judge_ways_to_the_key(self) -> None:
        report, document, sample = self.report, self.question.document, self._confirmed()
        for part_id, guess in sample._guesses().items():
            if guess and (report.guess is None or guess.gain > report.guess.gain):
                report.guess = guess
            if guess and guess.works:
                figures = f"scores {guess.score:.0%}, where chance is {guess.chance:.0%}"
                message = f'part "{part_id}": the key is guessable by {guess.strategy} {figures}.'
                report.add(document.error(message, "parts", part_id))
        for part_id, message in sample._easy_conditions():
            report.add(document.error(message, "parts", part_id, "accept"))
        for shortcut in sample.shortcuts.shortcuts():
            if shortcut.is_fault:
                report.add(document.error(f'{shortcut} Rule out more of them with "where".', "parts", shortcut.part))
            elif shortcut.is_common:
                report.notes.append(str(shortcut))
        if not self.question.params:
            listed = (option for draws in self.choices.values() for options in draws for option in options)
            report.statements = {(option.text, option.correct) for option in listed if option.listed is not None}

    def _judge_rounding(self) -> None:
        for part_id, drifts in self.drifts.items():
            share = f"{len(drifts) / self.report.draws:.0%}"
            missed = f'part "{part_id}": right working from rounded earlier answers misses the key in {share} of draws'
            if sum(drift > _MOST_DRIFT for drift in drifts) > _RARE * self.report.draws:
                message = f"{missed}, by up to {max(drifts):.0%}. Ask for more digits in the earlier parts."
                self.report.add(self.question.document.error(message, "parts", part_id))
            else:
                self.report.notes.append(f"{missed}. Its marking, its printed key and every export accept that too.")

    def _judge(self, least_variants: int) -> None:
        report, document = self.report, self.question.document
        for mistake in self.generator.mistakes:
            # An exam's fixed values may leave a sound mistake with nothing to change.
            if mistake.own and mistake.name not in self.effective and not self.generator.settings.pins:
                message = f'the mistake "{mistake.name}" never differs from the key, or always fails.'
                report.add(document.error(message, "mistakes", mistake.name))
        self._judge_ways_to_the_key()
        if _draws_params(self.question, self.generator.settings.pins) and report.distinct < least_variants:
            message = f"too few distinct variants: {report.distinct}, not {least_variants} or more. Widen the params."
            report.add(document.error(message, "params"))
        self._judge_rounding()
        report.notes += [
            f'part "{part}" has no follow-through: a solver in it needs the number itself.'
            for part in sorted(self.unfollowed)
        ]


def _drift(rule: ValueRule) -> float:
    """Return how far rounded working strays beyond the key's own tolerance, as a share of the key's size."""
    key, *others = (list(map(as_number, flattened(rule.thawed(frozen)))) for frozen in (rule.key, *rule.from_rounded))
    pairs = (pair for other in others for pair in zip(other, key, strict=True))
    gap = max(abs(float(found - right)) - 3 * float(margin(right, rule.tolerance)) for found, right in pairs)
    return max(gap, 0) / (max(abs(float(entry)) for entry in key) or 1)


def _key_in_words(part: Part, has_key: bool) -> str:
    """Return a part's key in a form that does not depend on the order of its options."""
    if isinstance(widget := part.widget, PickEach):
        return repr([part.options[LETTERS.index(letter)].text for letter in widget.right])
    if any(option.listed is not None for option in part.options):
        return repr(sorted(one.text for one in part.options if one.correct and one.listed is not None))
    # Without one key, each paper's choice may show another of the right answers.
    return part.answer if has_key or not part.options else ""


def _refuse_clashes(asked: PartContext[Kind], part: Part) -> None:
    """Look at the finished options as a student would, trusting nothing that chose them."""
    if len({" ".join(option.text.split()) for option in part.options}) < len(part.options):
        raise asked.fault("two options clash as shown.", "options")
    keys = {option.value for option in part.options if option.correct and option.value}
    if any(option.value in keys for option in part.options if not option.correct):
        raise asked.fault("a distractor has the key's value.", "options")


def _is_cramped(asked: PartContext[Kind]) -> bool:
    """Say whether a whole key lies so near an end of its range that some ranks cannot be reached."""
    key = asked.key
    if not is_ordinary(key) or not isinstance(asked.fields, Computed):
        return False
    low, high = answer_range(cast("PartContext[Computed]", asked))
    room = asked.fields.count - 1 if isinstance(key, int) else 0
    return bool(key - room < low or key + room > high)


def _draws_params(question: Question, pinned: Collection[str]) -> bool:
    free = [param for name, param in question.params.items() if name not in pinned]

    def values() -> Iterator[object]:
        for param in free:
            yield from (cell for row in param for cell in row.values()) if isinstance(param, tuple) else [param]

    tables = any(isinstance(param, tuple) and len(param) > 1 for param in free)
    return tables or any(isinstance(value, Expression) and value.calls & DRAWS for value in values())


def check_question(
    question: Question,
    settings: Settings,
    draws: int,
    least_variants: int,
    *,
    as_choice: bool = False,
    solution: str = "",
) -> CheckReport:
    if as_choice and any(kind_of(part).can_be_choice for part in question.fields.parts.values()):
        settings = replace(settings, as_kind="choice")
    try:
        check = _Check(question, replace(settings, toxic="as_written"))
        check.run(draws, least_variants)
        if solution:
            check.try_solution(solution)
        return check.report
    except QuizgenError as error:
        report = CheckReport(question.id)
        report.add(error)
        return report
