"""The cases of a code part. A release has a pool of them, which is solved once, and each paper gets some of its own."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from quizgen.authoring.questions import DRAWS, Question
from quizgen.errors import MathError
from quizgen.expressions.codec import flattened
from quizgen.expressions.language import Expression, parse
from quizgen.marking.kinds.code import Case, CodeRule, parse_case
from quizgen.marking.program_values import to_plain
from quizgen.marking.stored_rules import Json
from quizgen.variants.context import Kind, PartContext
from quizgen.variants.solving import SolvedDraw

MAX_KEY_ENTRIES = 2000
_POOL_FACTOR = 3
_TAG = re.compile(r"<<(.*?)>>|<%(.*?)%>", re.DOTALL)


def _expressions(question: Question, param: str) -> list[Expression]:
    written = question.params[param]
    cells = [cell for row in written for cell in row.values()] if isinstance(written, tuple) else [written]
    return [cell for cell in cells if isinstance(cell, Expression)]


def _params_in(question: Question, names: Collection[str]) -> set[str]:
    """Return the params that these names' steps read."""
    return {used for name in names for used in question.needs.get(name, ()) if used in question.params}


def _params_behind(question: Question, names: Collection[str]) -> set[str]:
    """Return those params, and the params that they are drawn from."""
    found = list(_params_in(question, names))
    for param in found:
        sources = {name for expression in _expressions(question, param) for name in expression.names}
        found += _params_in(question, sources) - set(found)
    return set(found)


def _is_drawn(question: Question, param: str) -> bool:
    return any(
        isinstance(question.params[source], tuple)
        or any(found.calls & DRAWS for found in _expressions(question, source))
        for source in _params_behind(question, [param])
    )


class CaseDealer:
    def __init__(self, asked: PartContext[Kind], rule: CodeRule, floats: Collection[str], count: int) -> None:
        self._asked, self._rule, self._floats, self._count = asked, rule, floats, count
        self._question = asked.solved.question
        self._read = sorted(parse(rule.accept).names & self._question.needs.keys()) if rule.accept else []
        self._held = self._held_params()

    def _held_params(self) -> dict[str, str]:
        """Return the params that are the same in all of a paper's cases: those that students read and are not given."""
        question, asked = self._question, self._asked
        tags = _TAG.findall(f"{question.fields.prompt} {asked.fields.ask}")
        shown = _params_in(question, re.findall(r"\w+", " ".join(map("".join, tags))))
        behind_inputs = _params_behind(question, self._rule.parameters)
        needed = _params_in(question, [asked.name, *self._read]) - behind_inputs
        for name in sorted(needed - shown):
            if _is_drawn(question, name):
                message = (
                    f'part "{asked.id}": its key depends on "{name}". Add that to "inputs", or show it in the prompt.'
                )
                raise question.document.error(message, "parts", asked.id, "inputs")
        held = shown & (needed | behind_inputs) - _params_in(question, self._rule.parameters)
        return {name: asked.solved.pins[name] for name in sorted(held)}

    def _inputs(self, solved: SolvedDraw) -> list[Json]:
        """An input has one type in every case, or a program could fail on the rare case in which all is whole."""
        return [
            to_plain(solved.run[name], as_floats=name in self._floats or not self._asked.is_always_whole(name))
            for name in self._rule.parameters
        ]

    def _solve(self, solved: SolvedDraw) -> str:
        asked = self._asked
        try:
            if len(flattened(solved.run[asked.name])) > MAX_KEY_ENTRIES:
                raise MathError(f"its key may have at most {MAX_KEY_ENTRIES:,} entries")
            values = {name: to_plain(solved.run[name]) for name in self._read}
            case = Case(self._inputs(solved), to_plain(solved.run[asked.name]), {}, values)
        except MathError as error:
            raise asked.fault(f"{error.message}.", "answer") from None
        if not self._rule.passes(case, case.key):
            raise asked.fault('its own "answer" does not meet "accept".', "accept")
        for mistake in solved.mistakes_reaching(asked.name):
            try:
                value = solved.outcome((mistake,), asked.name)
                output = None if value is None else to_plain(value)
            except MathError:
                output = None
            if not self._rule.passes(case, output):
                case.wrong[mistake.name] = output
        return case.to_text()

    def _case(self, pool: str, number: int) -> str:
        return self._asked.from_other_draw((self._asked.id, pool, str(number)), self._held, self._solve)

    def whole_pool(self) -> list[Case]:
        return [parse_case(self._case("hidden", number)) for number in range(_POOL_FACTOR * self._count)]

    def deal(self, example_count: int) -> tuple[list[str], list[str]]:
        """Return a paper's examples and hidden cases. Each have a pool, so a classmate's examples tell nothing."""
        asked = self._asked
        # The paper's own draw is what its written parts ask about, so it must not be shown with its result.
        seen = {json.dumps(self._inputs(asked.solved))} if len(self._question.answers) > 1 else set()

        def unseen(pool: str, size: int) -> Iterator[str]:
            for number in asked.rng.about(pool).dealt(range(size)):
                case = self._case(pool, number)
                if (inputs := json.dumps(parse_case(case).inputs)) not in seen:
                    seen.add(inputs)
                    yield case

        examples = list(islice(unseen("examples", _POOL_FACTOR * example_count), example_count))
        others = unseen("hidden", _POOL_FACTOR * self._count)
        if not (hidden := list(islice(others, self._count))):
            message = f'part "{asked.id}": its inputs take too few values to leave a hidden case. Widen the params.'
            raise self._question.document.error(message, "parts", asked.id, "inputs")
        return examples, self._with_every_mistake(hidden, others)

    def _with_every_mistake(self, hidden: list[str], others: Iterator[str]) -> list[str]:
        """Swap cases in until every mistake that the pool can show is shown, so that none passes by luck."""

        def caught(cases: Sequence[str]) -> set[str]:
            return {name for case in cases for name, value in parse_case(case).wrong.items() if value is not None}

        names = {mistake.name for mistake in self._asked.solved.mistakes_reaching(self._asked.name)}
        while caught(hidden) != names and (spare := next(others, None)):
            swaps = (
                [*hidden[:at], spare, *hidden[at + 1 :]]
                for at in range(len(hidden))
                if caught([spare]) - caught(hidden)
            )
            hidden = next((swap for swap in swaps if caught(swap) > caught(hidden)), hidden)
        return hidden


def _filled(shape: Json, value: int) -> Json:
    return [_filled(entry, value) for entry in shape] if isinstance(shape, list) else value


def blind_passes(rule: CodeRule, cases: Sequence[Case]) -> Iterator[tuple[str, float]]:
    """Yield programs that compute nothing, each with the share of the cases that it passes."""

    def share(outputs: Sequence[Json]) -> float:
        return sum(map(rule.passes, cases, outputs)) / len(cases)

    yield (
        "returns a constant",
        max(
            *(share([case.key] * len(cases)) for case in cases[:12]),
            *(share([_filled(case.key, value) for case in cases]) for value in (0, 1, -1)),
        ),
    )
    for position, name in enumerate(rule.parameters):
        yield f'returns its input "{name}"', share([case.inputs[position] for case in cases])
