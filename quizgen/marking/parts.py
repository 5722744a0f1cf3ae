"""Marking the parts of one question, of every kind, with diagnosis and follow-through."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from quizgen.errors import QuizgenError
from quizgen.marking.follow_through import followed
from quizgen.marking.marks import BLANK, Mark, ReadAs, Unreadable
from quizgen.marking.reading import MAX_ANSWER_LENGTH
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import has_written_key
from quizgen.marking.work import TOO_MUCH_WORK, TooMuchWork, limit_work

FAILED = "Marking failed"
_TOO_LONG = f"An answer may have at most {MAX_ANSWER_LENGTH:,} characters."


def mark_part(rule: Rule, typed: str) -> Mark:
    """Mark one answer, without follow-through. Whatever goes wrong gives a mark that needs review."""
    if not typed.strip():
        return BLANK
    if not has_written_key(rule.widget):
        return rule.judge(typed)
    if not rule.key:
        return Mark("unreadable", reason="Since its key was corrected, this part has no right answer.")
    if len(typed) > MAX_ANSWER_LENGTH:
        return Mark("unreadable", reason=_TOO_LONG)
    try:
        with limit_work():
            return rule.judge(typed)
    except Exception as error:
        return _failed(error)


def _failed(error: Exception) -> Mark:
    if isinstance(error, Unreadable):
        return Mark("unreadable", reason=error.message)
    if isinstance(error, TooMuchWork):
        return Mark("unreadable", reason=TOO_MUCH_WORK)
    cause = error.message if isinstance(error, QuizgenError) else type(error).__name__
    return Mark("unreadable", reason=f"{FAILED}: {cause}")


def mark_parts(
    rules: Mapping[str, Rule], typed: Mapping[str, str], mark: Callable[[Rule, str], Mark] = mark_part
) -> dict[str, Mark]:
    """Mark one variant's parts. A part with nothing in `typed` is blank. `mark` lets a caller remember marks."""
    marks = {part: mark(rule, typed.get(part, "")) for part, rule in rules.items()}
    for part in rules:
        try:
            if marks[part].verdict == "incorrect":
                with limit_work():
                    marks[part] = followed(part, rules, typed, marks) or marks[part]
        except Exception as error:
            marks[part] = _failed(error)
    return marks


def read_as(rule: Rule, typed: str) -> ReadAs:
    """Say how an answer is read, for the student who is typing it. Nothing here looks at the key."""
    if not typed.strip() or not has_written_key(rule.widget):
        return ReadAs()
    try:
        with limit_work():
            return ReadAs(problem=_TOO_LONG) if len(typed) > MAX_ANSWER_LENGTH else rule.show(typed)
    except Unreadable as error:
        return ReadAs(problem=error.message)
    except Exception:
        return ReadAs(problem="It could not be read. If you leave it so, a person will mark it.")
