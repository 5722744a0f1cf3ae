"""The Moodle XML file: a category for each question, with its variants in it."""

from __future__ import annotations

import base64

from quizgen.errors import QuizgenError
from quizgen.files import safe_name
from quizgen.marking.widgets import LETTERS, Grid, Numeric, PickEach, Word
from quizgen.prose.text import to_line
from quizgen.prose.tree import printable
from quizgen.releases.labels import part_name, points_text
from quizgen.releases.model import Release, Slot
from quizgen.targets.base import INSTRUCTOR
from quizgen.targets.losses import bonus_notice, losses, marking_losses
from quizgen.targets.moodle.cloze import cloze_parts, inert
from quizgen.targets.moodle.fields import ABILITIES, fields_of, image_name, is_cloze, moodle_html, own_type
from quizgen.targets.output import Output, save
from quizgen.templating import render
from quizgen.variants.model import Part, Variant

_SIXTHS_AND_TENTHS = (*(n / 10 for n in range(11)), *(n / 6 for n in (1, 2, 4, 5)))
_CREDITS = (*_SIXTHS_AND_TENTHS, 3 / 4, 1 / 4, 1 / 7, 1 / 8, 1 / 9, 1 / 20)
"""Outside a cloze question, the importer refuses any other credit."""


def _percent(credit: float) -> str:
    nearest = min(_CREDITS, key=lambda allowed: abs(allowed - abs(credit)))
    return f"{100 * nearest * (-1 if credit < 0 else 1):.5f}".rstrip("0").rstrip(".")


def _type(variant: Variant, part: Part) -> str:
    return "cloze" if is_cloze(variant) else own_type(part.widget)


def _question(variant: Variant, number: int, preface: str, *, is_bonus: bool) -> str:
    part = ABILITIES.asked(variant.parts[0])

    def html(markdown: str, *, inline: bool = False) -> str:
        return inert(moodle_html(markdown, variant.figures, inline=inline))

    def files(text: str) -> dict[str, str]:
        named = {image_name(figure): figure for figure in variant.figures.values()}
        return {name: base64.b64encode(figure.content).decode() for name, figure in named.items() if name in text}

    shared = {"variant": variant, "part": part, "html": html, "letters": LETTERS}
    shared["has_numbers"] = any(isinstance(ABILITIES.asked(own).widget, (Numeric, Grid)) for own in variant.parts)
    stem = render(
        "moodle/stem.html", preface=preface, cloze=cloze_parts(variant) if is_cloze(variant) else (), **shared
    )
    answers = fields_of(part, variant.figures)[0].answers
    values = {"type": _type(variant, part), "stem": stem, "answers": answers, "percent": _percent, "line": to_line}
    return render("moodle/question.xml", number=number, files=files, is_bonus=is_bonus, **values, **shared)


def _variants_by_slot(release: Release) -> dict[str, list[Variant]]:
    """Give the slots of a pool different questions. Each category is drawn from alone, and none may repeat another."""
    # Any one paper already has a different question in each slot.
    shares = {variant.slot: [variant.question] for variant in release.variants_on(min(release.papers))}
    drawn = {slot.id: release.variants_of(slot.id) for slot in release.slots}
    for slot in release.slots:
        pool = [other.id for other in release.slots if slot.pool and other.pool == slot.pool]
        for question in slot.questions:
            having = [other for other in pool if any(variant.question == question for variant in drawn[other])]
            if having and not any(question in shares[other] for other in pool):
                shares[min(having, key=lambda other: len(shares[other]))].append(question)
    return {slot: [one for one in variants if one.question in shares[slot]] for slot, variants in drawn.items()}


def _category(release: Release, number: int, slot: Slot) -> str:
    # A doubled slash is a slash in a name.
    title = " ".join(printable(release.title).split()).replace("/", "//")
    worth = "bonus, maximum mark 0" if slot.bonus else points_text(slot.points)
    return f"$course$/top/{title}/Question {number:0{len(str(len(release.slots)))}} ({worth})"


def write(release: Release, folder: Output) -> list[str]:
    by_slot, categories = _variants_by_slot(release), {}
    for number, slot in enumerate(release.slots, 1):
        preface, questions = release.sections[slot.section].instructions, []
        if slot.bonus:
            preface = f"{preface}\n\n{bonus_notice(slot.points)}".strip()
        for variant in by_slot[slot.id]:
            try:
                questions.append(_question(variant, number, preface, is_bonus=slot.bonus))
            except QuizgenError as error:
                raise QuizgenError(f"Moodle, {variant.slot} (variant {variant.id}): {error.message}") from None
        categories[_category(release, number, slot)] = questions
    name = f"{safe_name(release.name)}-moodle.xml"
    save(folder / INSTRUCTOR / "moodle" / name, render("moodle/quiz.xml", categories=categories))
    return _losses(release, [variant for variants in by_slot.values() for variant in variants])


def _losses(release: Release, variants: list[Variant]) -> list[str]:
    parts = [(variant, part) for variant in variants for part in variant.parts]
    asked = [(part_name(variant, part), variant, ABILITIES.asked(part)) for variant, part in parts]
    concerned = {
        'follow-through credit is given only by "quizgen grade"': [name for name, _, part in asked if part.rule.follow],
        'a matrix is diagnosed, and scored all or nothing, only by "quizgen grade"': [
            name
            for name, _, part in asked
            if isinstance(widget := part.widget, Grid) and (part.rule.wrong or widget.scoring != "per_entry")
        ],
        'each right match earns its share, and only "quizgen grade" scores all or nothing': [
            name for name, _, part in asked if isinstance(part.widget, PickEach) and part.widget.scoring != "per_entry"
        ],
        'only "quizgen grade" forgives accents and spaces in a word': [
            name for name, _, part in asked if isinstance(part.widget, Word)
        ],
        'in a question of several parts, a written answer has one line, and 0 points until "quizgen grade" or a person '
        "marks it": [name for name, variant, part in asked if is_cloze(variant) and not ABILITIES.marks(part)],
        "credit for a mistake is rounded to one that Moodle offers": [
            name
            for name, variant, part in asked
            if not is_cloze(variant) and any(wrong.credit not in _CREDITS for wrong in part.rule.wrong)
        ],
        'give a bonus a maximum mark of 0, to keep it out of the total. "quizgen grade" adds its points': sorted(
            release.bonus_slots
        ),
        "ordering questions need Moodle 4.4 or later": [
            name for name, variant, part in asked if _type(variant, part) == "ordering"
        ],
        "the file makes no quiz, so set these in the quiz's own settings": [
            "review options that hide marks, feedback and right answers until you have graded",
            *["the time limit"] * bool(release.minutes),
            *["the dates"] * bool(release.opens or release.closes),
            *["the instructions"] * bool(release.instructions),
            *["extra time"] * any(student.time_factor != 1 for student in release.students),
        ],
    }
    return marking_losses("Moodle", ABILITIES, parts) + losses("Moodle", concerned)
