"""What the wrong answers of a class have in common."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from quizgen.errors import QuizgenError
from quizgen.expressions.codec import thaw_number
from quizgen.expressions.display import number_text, significant
from quizgen.expressions.numbers import exact
from quizgen.grading.results import Grades, PartResult
from quizgen.marking.rules import ValueRule
from quizgen.marking.tolerances import within
from quizgen.marking.widgets import LETTERS, Numeric
from quizgen.prose.text import to_line
from quizgen.releases.labels import chosen_letters
from quizgen.releases.model import Release
from quizgen.variants.model import Part

_ANY = "varies"


@dataclass(frozen=True, slots=True)
class MistakeCount:
    question: str
    mistake: str
    students: int
    alone: int
    """Those for whom no other mistake is named with it."""
    feedback: str


@dataclass(frozen=True, slots=True)
class Unexplained:
    question: str
    part: str
    answer: str
    key: str
    students: int
    correct: int
    """How many students with that key gave it."""


@dataclass(frozen=True, slots=True)
class OthersKey:
    student: str
    question: str
    part: str
    answer: str
    own_key: str
    holders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Wrong:
    student: str
    result: PartResult
    part: Part
    plain: str
    """The answer in one spelling, so that equal answers can be counted."""
    value: Fraction | None


def _is_typed_value(part: Part) -> bool:
    return isinstance(part.rule, ValueRule) and not part.options


def _wrong(release: Release, student: str, result: PartResult) -> _Wrong:
    part, plain, value = result.asked(release), " ".join(result.answer.split())[:200], None
    # An answer that a person marked may be unreadable.
    with suppress(QuizgenError):
        if letters := chosen_letters(part, result.answer) * bool(part.options):
            options = [part.options[LETTERS.index(at)] for at in letters]
            plain = "; ".join(sorted(option.value or to_line(option.text) for option in options))
        elif isinstance(part.widget, Numeric):
            value = Fraction(exact(thaw_number(part.rule.read(result.answer))))
            plain = number_text(value) if value.denominator < 10**12 else significant(value, 12)
        elif _is_typed_value(part):
            plain = part.rule.read(result.answer)
    return _Wrong(student, result, part, plain, value)


class ErrorAnalysis:
    def __init__(self, release: Release, grades: Grades) -> None:
        self._release = release
        self._marks = [(result.student.id, part) for result in grades.students for part in result.parts]
        self._unexplained = [
            _wrong(release, student, result)
            for student, result in self._marks
            if result.mark.verdict == "incorrect" and not result.mark.mistakes and result.answer
        ]

    def mistakes(self) -> list[MistakeCount]:
        """Return each mistake that was made, the commonest first. A student counts once in a question."""
        made: dict[tuple[str, str], set[str]] = defaultdict(set)
        alone: dict[tuple[str, str], set[str]] = defaultdict(set)
        feedback: dict[tuple[str, str], str] = {}
        for student, result in self._marks:
            for name in result.mark.mistakes:
                made[result.question, name].add(student)
                if len(result.mark.mistakes) == 1:
                    alone[result.question, name].add(student)
                if (result.question, name) not in feedback:
                    for wrong in result.asked(self._release).rule.wrong:
                        if wrong.mistakes == (name,):
                            feedback[result.question, name] = wrong.feedback
        counts = [MistakeCount(*key, len(who), len(alone[key]), feedback.get(key, "")) for key, who in made.items()]
        return sorted(counts, key=lambda count: (-count.students, count.question, count.mistake))

    def unexplained(self) -> list[Unexplained]:
        """Return wrong answers that several students gave and no mistake explains. A wrong key shows up here."""
        correct: Counter[tuple[str, str, str]] = Counter()
        for _, result in self._marks:
            if result.mark.verdict == "correct":
                correct.update(
                    (result.question, result.part, key) for key in (result.asked(self._release).answer, _ANY)
                )
        same: dict[tuple[str, str, str, str], list[_Wrong]] = defaultdict(list)
        for wrong in self._unexplained:
            if wrong.part.has_written_key:
                for answer, key in ((wrong.plain, wrong.part.answer), *((gap, _ANY) for gap in _gaps(wrong))):
                    same[wrong.result.question, wrong.result.part, answer, key].append(wrong)
        found = [
            Unexplained(question, part, answer, key, len(group), correct[question, part, key])
            for (question, part, answer, key), group in same.items()
            if (len({wrong.part.answer for wrong in group}) >= 3 if key == _ANY else len(group) >= 2)
        ]
        return sorted(found, key=lambda one: (-one.students, one.question, one.part, one.answer))

    def others_keys(self) -> list[OthersKey]:
        """Return typed answers that nothing on the student's own paper explains, and that are someone else's key."""
        holders: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        parts: dict[tuple[str, str, str], Part] = {}
        for student, result in self._marks:
            part = result.asked(self._release)
            if _is_typed_value(part) and (key := part.rule.key):
                holders[result.question, result.part][key].append(student)
                parts[result.question, result.part, key] = part
        keys = {at: _Keys([parts[(*at, key)] for key in by_key]) for at, by_key in holders.items()}
        found = []
        for wrong in self._unexplained:
            at = wrong.result.question, wrong.result.part
            matched = [key for key in keys[at].matching(wrong) if key != wrong.part.rule.key] if at in keys else []
            if matched:
                who = tuple(student for key in matched for student in holders[at][key])
                found.append(OthersKey(wrong.student, *at, wrong.result.answer[:200], wrong.part.answer, who))
        times = Counter(finding.student for finding in found)
        return sorted(found, key=lambda one: (-times[one.student], one.student))


def _gaps(wrong: _Wrong) -> Iterator[str]:
    """Yield how a number stands to its key. Where every student has their own key, only this repeats."""
    with suppress(QuizgenError):
        if wrong.value and (key := exact(thaw_number(wrong.part.rule.key))):
            gap, ratio = wrong.value - key, significant(wrong.value / key, 2)
            yield f"key {'+' if gap > 0 else '−'} {significant(abs(gap), 3)}"
            # Many near misses have a ratio close to 1 without sharing a mistake.
            if not 0.8 <= float(ratio) <= 1.2:
                yield f"key × {ratio}"


class _Keys:
    """The distinct keys of one part, ready to be searched."""

    def __init__(self, parts: list[Part]) -> None:
        self._spelt_out: dict[str, str] = {}
        self._numbers: list[tuple[Fraction, Numeric]] = []
        for part in parts:
            with suppress(QuizgenError):
                if isinstance(box := part.widget, Numeric):
                    self._numbers.append((Fraction(exact(thaw_number(box.key))), box))
                else:
                    self._spelt_out[part.rule.read(part.response)] = part.rule.key
        self._numbers.sort(key=lambda entry: entry[0])

    def matching(self, wrong: _Wrong) -> list[str]:
        if wrong.value is None:
            return [self._spelt_out[wrong.plain]] if wrong.plain in self._spelt_out else []
        at = bisect_left(self._numbers, wrong.value, key=lambda entry: entry[0])
        nearest = self._numbers[max(0, at - 1) : at + 1]
        return [box.key for key, box in nearest if within(wrong.value, key, box.tolerance)]
