"""Marking the parts of one question, of every kind, with diagnosis and follow-through."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.expressions.display import as_decimal
from quizgen.expressions.formulas import Formula, rewrite
from quizgen.expressions.latex import latex
from quizgen.marking import choices
from quizgen.marking.follow_through import follows
from quizgen.marking.formulas import judge_formula, read_formula
from quizgen.marking.marks import BLANK, Mark, ReadAs, Unreadable
from quizgen.marking.numbers import judge_number, read_number
from quizgen.marking.reading import MAX_ANSWER_LENGTH, Reading, value_of
from quizgen.marking.rules import Kind, Rule

FAILED = "Marking failed"
FOLLOWED = "This is right given your own earlier answer, so it earns its points."


def _in_full(at: Formula) -> Formula:
    """Keep every digit. Prose rounds a long number, which here would show a reading that is not ours."""
    if at.op != "number" or not isinstance(at.value, (int, Fraction)):
        return at
    return Formula("latex", name=as_decimal(at.value) or latex(at.value))


def _shown(reading: Reading) -> ReadAs:
    forms = list(dict.fromkeys(latex(rewrite(meaning, _in_full)) for meaning in reading.meanings))
    if len(forms) == 1:
        return ReadAs(forms[0])
    if reading.is_chain:
        return ReadAs(r" \quad\text{and}\quad ".join(forms), "It gives more than one answer. Keep only the last.")
    return ReadAs(r" \quad\text{or}\quad ".join(forms), "It can be read in more than one way. Add brackets.")


def _show_number(rule: Rule, typed: str) -> ReadAs:
    reading = read_number(rule, typed)
    for meaning in reading.meanings:
        value_of(meaning)
    return _shown(reading)


def _show_word(read: Callable[[Rule, str], str]) -> Callable[[Rule, str], ReadAs]:
    return lambda rule, typed: ReadAs(latex(read(rule, typed).replace(";", ", ")))


class _Kind(NamedTuple):
    judge: Callable[[Rule, str], Mark]
    show: Callable[[Rule, str], ReadAs]


_KINDS: dict[Kind, _Kind] = {
    "number": _Kind(judge_number, _show_number),
    "formula": _Kind(judge_formula, lambda rule, typed: _shown(read_formula(rule, typed))),
    "choice": _Kind(choices.judge_choice, _show_word(choices.read_letters)),
    "select": _Kind(choices.judge_select, _show_word(choices.read_letters)),
    "true_false": _Kind(choices.judge_truth, _show_word(choices.read_truth)),
    "labelling": _Kind(choices.judge_labelling, _show_word(choices.read_labelling)),
}
_TOO_LONG = f"An answer may have at most {MAX_ANSWER_LENGTH:,} characters."


def mark_part(rule: Rule, typed: str) -> Mark:
    """Mark one answer, without follow-through. Whatever goes wrong gives a mark that needs review."""
    if not typed.strip():
        return BLANK
    if rule.kind == "text":
        return Mark("pending", reason="A person marks this part.")
    if not rule.key:
        return Mark("unreadable", reason="Since its key was corrected, this part has no right answer.")
    if len(typed) > MAX_ANSWER_LENGTH:
        return Mark("unreadable", reason=_TOO_LONG)
    try:
        return _KINDS[rule.kind].judge(rule, typed)
    except Exception as error:
        return _failed(error)


def _failed(error: Exception) -> Mark:
    if isinstance(error, Unreadable):
        return Mark("unreadable", reason=error.message)
    cause = error.message if isinstance(error, QuizgenError) else type(error).__name__
    return Mark("unreadable", reason=f"{FAILED}: {cause}")


def mark_parts(
    rules: Mapping[str, Rule], typed: Mapping[str, str], mark: Callable[[Rule, str], Mark] = mark_part
) -> dict[str, Mark]:
    """Mark one variant's parts. A part with nothing in `typed` is blank. `mark` lets a caller remember marks."""
    marks = {part: mark(rule, typed.get(part, "")) for part, rule in rules.items()}
    for part in rules:
        try:
            if marks[part].verdict == "incorrect" and follows(part, rules, typed, marks):
                marks[part] = Mark("correct", 1.0, feedback=FOLLOWED, followed=True)
        except Exception as error:
            marks[part] = _failed(error)
    return marks


def read_as(rule: Rule, typed: str) -> ReadAs:
    """Say how an answer is read, for the student who is typing it. Nothing here looks at the key."""
    if not typed.strip() or rule.kind == "text":
        return ReadAs()
    try:
        return ReadAs(problem=_TOO_LONG) if len(typed) > MAX_ANSWER_LENGTH else _KINDS[rule.kind].show(rule, typed)
    except Unreadable as error:
        return ReadAs(problem=error.message)
    except Exception:
        return ReadAs(problem="It could not be read. If you leave it so, a person will mark it.")
