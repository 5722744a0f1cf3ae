"""The answers to one part, counted into the bars of a chart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import chosen_letters, is_picked, option_texts, right_letters
from quizgen.variants.model import Part


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    """Prose: an option, or what the typed answers in this bar have in common."""
    count: int
    letter: str = ""
    """Empty unless the bar is a lettered option."""
    right: bool = False
    toxic: bool = False
    mistakes: tuple[str, ...] = ()
    feedback: str = ""
    """Prose."""


def tally(part: Part, answers: Iterable[str]) -> tuple[Bar, ...]:
    """Count answers, each written as a response. Blanks are left out, and no label quotes what a student typed.

    Every option has a bar, in its order. Typed answers are grouped by mistake, so those labels give the key away.
    """
    counts = Counter(answer.strip() for answer in answers if answer.strip())
    if not part.has_written_key:
        return (Bar("Answers", counts.total()),)
    bars, unreadable = _options(part, counts) if is_picked(part) else _typed(part, counts)
    return (*bars, Bar("Could not be read", unreadable)) if unreadable else tuple(bars)


def is_toxic(part: Part, answer: str) -> bool:
    return (
        is_picked(part)
        and bool(part.options)
        and any(part.options[LETTERS.index(at)].toxic for at in chosen_letters(part, answer))
    )


def _options(part: Part, counts: Counter[str]) -> tuple[list[Bar], int]:
    votes: Counter[str] = Counter()
    for answer, count in counts.items():
        votes.update(dict.fromkeys(chosen_letters(part, answer) or [""], count))
    right, bars = right_letters(part), []
    for index, (letter, text) in enumerate(zip(LETTERS, option_texts(part), strict=False)):
        bar = Bar(text, votes[letter], right=letter in right)
        if part.options:
            option = part.options[index]
            bar = replace(bar, letter=letter, toxic=option.toxic, mistakes=option.mistakes, feedback=option.feedback)
        else:
            mark = mark_part(part.rule, text)
            bar = replace(bar, mistakes=mark.mistakes, feedback=mark.feedback)
        bars.append(bar)
    return bars, votes[""]


def _typed(part: Part, counts: Counter[str]) -> tuple[list[Bar], int]:
    right, unreadable = 0, 0
    wrong: dict[tuple[str, ...], Bar] = {}
    for answer, count in counts.items():
        mark = mark_part(part.rule, answer)
        if mark.verdict == "correct":
            right += count
        elif mark.verdict == "incorrect":
            label = "A known mistake" if mark.mistakes else "Other wrong answers"
            bar = wrong.get(mark.mistakes) or Bar(label, 0, mistakes=mark.mistakes, feedback=mark.feedback)
            wrong[mark.mistakes] = replace(bar, count=bar.count + count)
        else:
            unreadable += count
    ranked = sorted(wrong.values(), key=lambda bar: (not bar.mistakes, -bar.count, bar.mistakes))
    return [Bar(part.shown_answer or "Right", right, right=True), *ranked], unreadable
