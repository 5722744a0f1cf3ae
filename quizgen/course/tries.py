"""Homework tries: what a check costs, which checks are free, and what a student may be told after one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizgen.course.deadlines import days_late, late_share
from quizgen.course.lateness import AssignmentGrade
from quizgen.course.model import LatePolicy
from quizgen.grading.hand_ins import retry_share, same_answer
from quizgen.grading.results import counted
from quizgen.marking.marks import Mark
from quizgen.marking.parts import mark_part, read_as
from quizgen.marking.widgets import LETTERS, Pick, PickEach
from quizgen.variants.model import Part, Variant

Answers = Mapping[str, str]
"""What a student gave for the parts of one question, by part."""
_NUMBER = re.compile(r"(?<![\w.^{])-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:/[0-9]+)?")
_FRACTION = re.compile(r"\\[dt]?frac\{([0-9]+)\}\{([0-9]+)\}")


def share_left(part: Part, earlier: Sequence[Answers], *, free_retries: bool = False) -> float:
    """Return the most that a new answer to a part can earn, as a share of its points."""
    return 1.0 if free_retries else retry_share(part, [answers.get(part.id, "") for answers in earlier])


def why_no_try(
    variant: Variant,
    answers: Answers,
    earlier: Sequence[Answers],
    *,
    free_retries: bool = False,
    refuses_unreadable: bool = True,
) -> str:
    """Return why checking these answers marks nothing and costs no try, or nothing if it is a try.

    At the due time nobody is there to mend an unreadable answer, so it is not refused, and goes to a person.
    """
    given = [part for part in variant.parts if answers.get(part.id, "").strip()]
    if not given:
        return "There is no answer to check."
    for part in given if refuses_unreadable else ():
        if problem := read_as(part.rule, answers[part.id]).problem:
            return problem
    open_parts = [part for part in variant.parts if share_left(part, earlier, free_retries=free_retries)]
    for before in earlier:
        if all(
            not answers.get(part.id, "").strip() or same_answer(part, answers[part.id], before.get(part.id, ""))
            for part in open_parts
        ):
            return "You have checked this answer already."
    return ""


@dataclass(frozen=True, slots=True)
class CheckCost:
    is_allowed: bool
    sentence: str
    """For the student, before they act."""


def check_cost(grade: AssignmentGrade, policy: LatePolicy, tries_used: int, now: float) -> CheckCost:
    """Say whether a question can be checked now, and what that costs."""
    deadlines, tries = grade.deadlines, grade.deadlines.tries or 1
    end = deadlines.last_moment(policy, grade.days_left)
    if deadlines.opens is not None and now < deadlines.opens:
        return CheckCost(False, "This homework has not opened yet.")
    if end is not None and now > end:
        return CheckCost(False, "The time for handing in is over.")
    if tries_used >= tries:
        return CheckCost(False, "You have used your try." if tries == 1 else f"You have used all {tries} tries.")
    sentences, days = [f"Try {tries_used + 1} of {tries}."], days_late(now, deadlines.due)
    more, left = min(days, policy.most, grade.days_left) - grade.free_days, grade.days_left - grade.free_days
    if more > 0:
        sentences.append(f"Checking now uses {more} of your {counted(left, 'late day')}, if it raises your score.")
    if (share := late_share(policy, days, grade.days_left)) < 1:
        sentences.append(f"It is {counted(days, 'day')} late, so new points count {share:.0%}. Earlier points stay.")
    elif days and more <= 0:
        sentences.append("A late day that you have used already covers this check.")
    return CheckCost(True, " ".join(sentences))


def safe_diagnosis(variant: Variant, part: Part, mark: Mark) -> str:
    """Return a wrong answer's feedback for a student who has tries left, or nothing if it would state a key."""
    widget = part.widget
    if isinstance(widget, PickEach) or (isinstance(widget, Pick) and widget.many):
        return ""  # Their feedback names the options that were misjudged, which gives the key away.
    return "" if any(states_key(mark.feedback, other) for other in variant.parts) else mark.feedback


def states_key(feedback: str, part: Part) -> bool:
    """Say whether prose holds a part's key: its text, a right option, or a number that would be marked right."""
    right = part.widget.right if isinstance(part.widget, Pick) and not part.widget.many else ()
    options = [option for letter, option in zip(LETTERS, part.options, strict=False) if letter in right]
    keys = [part.shown_answer, part.answer, *(text for option in options for text in (option.text, option.value))]
    if not part.has_written_key or (isinstance(part.widget, Pick) and part.widget.words):
        return False
    prose = _plain(feedback)
    if any(re.search(rf"(?<![\w.]){re.escape(key)}(?![\w]|\.[0-9])", prose) for key in map(_plain, keys) if key):
        return True
    numbers = [] if part.options else _NUMBER.findall(prose)
    return any(mark_part(part.rule, number).verdict == "correct" for number in numbers)


def _plain(prose: str) -> str:
    text = _FRACTION.sub(r"\1/\2", prose.replace("{,}", ",")).replace("\\approx", " ").replace("≈", " ")
    return " ".join(re.sub(r"[$*`]", " ", text).casefold().split())
