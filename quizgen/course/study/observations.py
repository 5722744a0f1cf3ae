"""What answers show of a student's mistakes, in terms that hold across questions."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from quizgen.grading.results import StudentResult
from quizgen.marking.marks import Mark
from quizgen.marking.stored_rules import Json
from quizgen.releases.model import Release
from quizgen.variants.model import Part

if TYPE_CHECKING:
    from quizgen.authoring.questions import Question


class Observation(NamedTuple):
    """One answer to one question. Mistakes have the question's names, until a `Translator` gives them keys."""

    time: float | None
    source: str
    """The assignment's name, or nothing for practice."""
    question: str
    """Its id in its bank."""
    made: tuple[str, ...]
    avoided: tuple[str, ...]
    """Those that would have changed a part that was answered rightly."""
    credit: float | None
    """The share of the answered parts that was right. None for a further try, which says little of skill."""


def observation_from_json(stored: Sequence[Json]) -> Observation:
    time, source, question, made, avoided, credit = stored
    return Observation(time, source, question, tuple(made), tuple(avoided), credit)


class MistakeKind(NamedTuple):
    key: str
    """Equal in every question in which this is the same mistake."""
    label: str
    advice: str
    """Markdown. It is empty if the question's wording depends on the variant."""
    is_from_solver: bool = False


Kinds = Mapping[str, Mapping[str, MistakeKind]]
"""By question, and by the mistake's name there."""


def topic_of(question: Question) -> str:
    return next(iter(question.fields.tags), "") or question.id.rpartition("/")[0] or question.id


def own_kind(question: str, name: str, advice: str = "") -> MistakeKind:
    return MistakeKind(f"{question}:{name}", _label(name), "" if "<<" in advice or "{%" in advice else advice)


def _label(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ").capitalize()


def mistake_kinds(question: Question) -> dict[str, MistakeKind]:
    """Solvers' mistakes are the same if they have one name and one explanation, whatever a question says instead."""
    kinds = {name: own_kind(question.id, name, fields.say or "") for name, fields in question.fields.mistakes.items()}
    for step, expression in question.steps.items():
        for solver in filter(None, map(question.library.solver, sorted(expression.calls))):
            for mistake in solver.mistakes:
                key = f"{mistake.name}:{zlib.crc32(mistake.say.encode()):08x}"
                kinds[f"{step}.{mistake.name}"] = MistakeKind(key, _label(mistake.name), mistake.say, True)
    return kinds


def exposed_by(part: Part) -> set[str]:
    """Name the mistakes that, made alone, give another answer to this part than its key."""
    return {wrong.mistakes[0] for wrong in part.rule.wrong if len(wrong.mistakes) == 1}


def observe(
    time: float | None, source: str, question: str, marks: Iterable[tuple[Part, Mark]], *, is_retry: bool = False
) -> Observation | None:
    """A further try at the same numbers can show a mistake, but not that one was overcome."""
    judged = [(part, mark) for part, mark in marks if mark.verdict in ("correct", "incorrect")]
    made = {name for _, mark in judged for name in mark.mistakes}
    if is_retry or not judged:
        return Observation(time, source, question, tuple(sorted(made)), (), None) if made else None
    right = [part for part, mark in judged if mark.verdict == "correct" and not mark.followed]
    avoided = {name for part in right for name in exposed_by(part)} - made
    credit = sum(mark.verdict == "correct" for _, mark in judged) / len(judged)
    return Observation(time, source, question, tuple(sorted(made)), tuple(sorted(avoided)), credit)


def observations_of(release: Release, result: StudentResult, source: str) -> Iterator[Observation]:
    """Yield what a student's graded answers show, with one observation for each hand-in of each question."""
    answered: set[tuple[str, str]] = set()
    for (variant, time), group in groupby(result.hand_ins or result.parts, lambda part: (part.variant, part.handed_in)):
        parts = [part for part in group if part.answer and part.points]
        places = {(variant, part.part) for part in parts}
        marks = [(part.asked(release), part.mark) for part in parts]
        is_retry = not places.isdisjoint(answered)
        if seen := observe(time, source, release.variants[variant].question, marks, is_retry=is_retry):
            yield seen
        answered |= places


class Translator:
    """Gives mistakes their keys, and remembers what each key stands for."""

    def __init__(self, kinds: Kinds) -> None:
        self._by_question = kinds
        self._keys: dict[tuple[str, tuple[str, ...]], tuple[str, ...]] = {}
        self.kinds: dict[str, MistakeKind] = {}

    def keys(self, question: str, names: tuple[str, ...]) -> tuple[str, ...]:
        if (keys := self._keys.get((question, names))) is None:
            known = self._by_question.get(question, {})
            kinds = {(kind := known.get(name) or own_kind(question, name)).key: kind for name in names}
            self.kinds |= kinds
            keys = self._keys[question, names] = tuple(kinds)
        return keys

    def translate(self, seen: Observation) -> Observation:
        made, avoided = self.keys(seen.question, seen.made), self.keys(seen.question, seen.avoided)
        return Observation(seen.time, seen.source, seen.question, made, avoided, seen.credit)
