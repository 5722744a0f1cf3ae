"""Where right working leads when a student goes on from earlier answers that they rounded as the paper asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from quizgen.errors import MathError
from quizgen.expressions.codec import flattened
from quizgen.expressions.values import Value
from quizgen.marking.tolerances import Tolerance, all_within, rounded
from quizgen.variants.context import Kind, PartContext, is_ordinary, kind_of
from quizgen.variants.follow_through import earlier_answers
from quizgen.variants.runs import Run, finished
from quizgen.variants.shared_steps import Known

_MOST_COMBINED = 3
"""With more earlier answers than this, they are rounded one at a time and all together, and not in every way."""


class _RoundedRun(Run):
    """A run in which some steps' values are rounded before they are used. The rest is the exact run's."""

    def __init__(self, exact: Run, tolerances: Mapping[str, Tolerance]) -> None:
        self.question, self.library, self._exact, self._tolerances = exact.question, exact.library, exact, tolerances
        self._known, self._workings, self._calls = {}, {}, {}

    def shared_for(self, name: str) -> None:
        return None

    def _outcome(self, name: str) -> Known | MathError:
        is_reached = name in self.question.steps and not self.question.needs[name].isdisjoint(self._tolerances)
        return super()._outcome(name) if is_reached else self._exact._known.get(name) or self._exact._outcome(name)

    def _compute(self, name: str) -> Value:
        if name not in self._tolerances:
            return super()._compute(name)
        is_first = len(self.question.needs[name] & self._tolerances.keys()) == 1
        return _round_entries(
            self._exact[name] if is_first else finished(super()._compute(name)), self._tolerances[name]
        )


def _round_entries(value: Value, tolerance: Tolerance | None) -> Value:
    if isinstance(value, tuple):
        return tuple(_round_entries(entry, tolerance) for entry in value)
    return rounded(value, tolerance) if is_ordinary(value) else value


def _rounded_answers(asked: PartContext[Kind]) -> Iterator[tuple[str, Tolerance]]:
    """Yield the earlier answers that this key rests on and that lose digits when they are written down."""
    run = asked.solved.run
    for name, part_id in earlier_answers(run, asked.id).items():
        tolerance = replace(asked, id=part_id, fields=kind_of(run.question.fields.parts[part_id])).tolerance
        if tolerance and name in run.question.steps and _round_entries(run[name], tolerance) != run[name]:
            yield name, tolerance


def keys_from_rounded(asked: PartContext[Kind], tolerance: Tolerance | None) -> list[Value]:
    """Return each answer outside the key's tolerance that such working gives, itself rounded as this part asks."""
    if (
        asked.settings.marking_format < 3
        or asked.fields.condition(asked)
        or not (earlier := list(_rounded_answers(asked)))
    ):
        return []
    count, key, found = len(earlier), asked.key, []
    for size in range(1, count + 1) if count <= _MOST_COMBINED else (1, count):
        for some in combinations(earlier, size):
            value = _RoundedRun(asked.solved.run, dict(some)).attempt(asked.name)
            if value is None or not _is_answer_like(value, key, is_exact=tolerance is None):
                continue
            written = _round_entries(value, tolerance)
            if not (all_within(value, key, tolerance) and all_within(written, key, tolerance)) and written not in found:
                found.append(written)
    return found


def _is_answer_like(value: Value, key: Value, *, is_exact: bool) -> bool:
    """A student who is asked for an exact whole number knows that a fraction is not it."""
    entries = flattened(value)
    fits = all(isinstance(entry, int) if is_exact else is_ordinary(entry) for entry in entries)
    return fits and len(entries) == len(flattened(key))
