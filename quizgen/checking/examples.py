"""A question's pinned `examples`, which `check` reports on and which every key must agree with before it is issued."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from quizgen.authoring.documents import Address
from quizgen.authoring.questions import Question, value_or_words
from quizgen.errors import QuizgenError
from quizgen.expressions import numbers
from quizgen.expressions.display import text
from quizgen.marking.tolerances import Tolerance, within
from quizgen.variants.context import Settings, is_ordinary
from quizgen.variants.generator import VariantGenerator, with_params
from quizgen.variants.solving import SolvedDraw

_SEED, _ORIGIN = "check", "example"


def require_examples(questions: Iterable[Question]) -> None:
    """Refuse questions whose steps contradict one of their own examples."""
    for question in questions:
        for fault in example_faults(question):
            raise QuizgenError(f"{fault.message} Mend the steps or the example.", fault.place)


def example_faults(question: Question) -> Iterator[QuizgenError]:
    document = question.document
    for index, example in enumerate(question.fields.examples):
        try:
            generator = VariantGenerator(question, _SEED, settings=Settings(example.pins))
            solved = generator.solve_for(_ORIGIN, 0)
            for name, written in example.expect.items():
                address = "examples", index, "expect", name
                if (found := _unexpected(generator, solved, name, written, address)) is not None:
                    message = f'the example fails: "{name}" is {found}, not {written}.'
                    yield with_params(document.error(message, *address), solved)
        except QuizgenError as error:
            yield document.error(f"the example fails: {error.message}", "examples", index)


def _unexpected(
    generator: VariantGenerator, solved: SolvedDraw, name: str, written: str, address: Address
) -> str | None:
    """Return what was found, if it is not what the example expects."""
    asked = next((part for part in generator.asked(solved, _ORIGIN, 0) if part.id == name), None)
    if asked is not None and not asked.has_key:
        part = next(part for part in generator.variant(solved, _ORIGIN, 0).parts if part.id == name)
        return None if written in (part.answer, *part.rule.accepted) else part.answer
    expected = solved.run.evaluate(value_or_words(written, generator.question.symbols), address)
    if asked is not None and (condition := asked.fields.condition(asked)):
        return None if condition.is_met(expected) else "one that meets its condition"
    if asked is not None:
        return None if asked.is_key(expected) else text(asked.key)
    found = solved.run[name]
    is_close = is_ordinary(found) and is_ordinary(expected) and within(expected, found, _as_typed(expected))
    return None if is_close or text(found) == text(expected) else text(found)


def _as_typed(expected: numbers.Number) -> Tolerance | None:
    """An expected decimal is right to as many figures as it has, and any other number only exactly."""
    digits = text(expected).lstrip("-0.").replace(".", "")
    return Tolerance("sigfigs", str(len(digits))) if "." in text(expected) and digits.isdigit() else None
