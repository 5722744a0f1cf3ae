"""A part as Moodle's answer fields. The writer and the reader of results must agree on these."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, assert_never

from quizgen.errors import QuizgenError
from quizgen.marking.tolerances import Tolerance
from quizgen.marking.widgets import LETTERS, Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Widget, Word
from quizgen.prose.figures import Figure, Figures
from quizgen.releases.labels import option_texts
from quizgen.targets.base import NEVER_TYPED, Abilities
from quizgen.targets.mathjax import MathJaxWriter, platform_html
from quizgen.targets.ranges import key_and_margin
from quizgen.targets.responses import LESS_THAN
from quizgen.variants.model import Part, Variant


def own_type(widget: Widget) -> str:
    """Return the type of a question that has only this widget. An essay is what Moodle cannot mark."""
    match widget:
        case Numeric():
            return "numerical"
        case Word():
            return "shortanswer"
        case Pick():
            return "truefalse" if widget.words else "multichoice"
        case PickEach():
            return "ordering" if widget.is_order else "matching"
        case Grid():
            return "cloze" if widget.is_unique else "essay"
        case Line() | Essay() | Editor() | Upload():
            return "essay"
        case _:
            assert_never(widget)


ABILITIES = Abilities(lambda widget: own_type(widget) != "essay", "per_option", credits_mistakes=True)
_UNROUNDED = Tolerance("sigfigs", "4")


def image_name(figure: Figure) -> str:
    return f"{figure.digest}.{figure.format}"


class _MoodleWriter(MathJaxWriter):
    def address(self, figure: Figure) -> str:
        return f"@@PLUGINFILE@@/{image_name(figure)}"


moodle_html = partial(platform_html, _MoodleWriter)


class FieldAnswer(NamedTuple):
    text: str
    credit: float = 0
    feedback: str = ""
    """HTML, as is the text of an option."""
    margin: str = ""


class ClozeField(NamedTuple):
    type: str
    """As a cloze question names it."""
    answers: list[FieldAnswer]


def is_cloze(variant: Variant) -> bool:
    return len(variant.parts) > 1 or isinstance(ABILITIES.asked(variant.parts[0]).widget, Grid)


def fields_of(part: Part, figures: Figures) -> list[ClozeField]:
    """Return the fields of a part as Moodle asks it, in the order in which the report lists their answers."""
    unmarked = [ClozeField("SHORTANSWER", [FieldAnswer(NEVER_TYPED, 1)])]
    if not ABILITIES.marks(part):
        return unmarked
    match widget := part.widget:
        case Numeric() as box:
            return [ClozeField("NUMERICAL", list(_numbers(box)))]
        case Grid(cells=cells):
            return [ClozeField("NUMERICAL", list(_numbers(box))) for row in cells for box in row]
        case Word(accepted=accepted):
            return [ClozeField("SHORTANSWER", [FieldAnswer(text.replace("*", r"\*"), 1) for text in accepted])]
        case Pick() as pick:
            return [ClozeField("MULTIRESPONSE" if pick.many else "MULTICHOICE_V", list(_options(part, pick, figures)))]
        case PickEach(right=right):
            letters = LETTERS[: len(part.options)]
            return [ClozeField("MULTICHOICE", [FieldAnswer(f"{at}.", at == key) for at in letters]) for key in right]
        case Line() | Essay() | Editor() | Upload():
            return unmarked
        case _:
            assert_never(widget)


def _numbers(box: Numeric) -> Iterator[FieldAnswer]:
    """Yield the key and then the mistakes, the best credit first, since Moodle takes the first that matches."""
    key, margin = key_and_margin(box)
    yield FieldAnswer(key, 1, margin=margin)
    for wrong in sorted(box.wrong, key=lambda wrong: -wrong.credit):
        # Nobody types in full the value that a mistake makes of a whole key.
        tolerance = box.tolerance or (None if wrong.answer.lstrip("-").isdigit() else _UNROUNDED)
        with suppress(QuizgenError):
            value, margin = key_and_margin(Numeric(wrong.answer, tolerance))
            yield FieldAnswer(value, wrong.credit, str(moodle_html(wrong.feedback, inline=True)), margin)


def _options(part: Part, pick: Pick, figures: Figures) -> Iterator[FieldAnswer]:
    """The report gives a choice only as its text, so each text begins with its letter."""
    for letter, text in zip(LETTERS, option_texts(part), strict=False):
        wrong = [one for one in part.rule.wrong if one.answer == pick.response([letter])]
        own = part.options[LETTERS.index(letter)].feedback if part.options else " ".join(one.feedback for one in wrong)
        credit = 1 if letter in pick.right else 0 if pick.many else max((one.credit for one in wrong), default=0)
        shown = str(moodle_html(text, figures, inline=True)).replace("&lt;", LESS_THAN)
        yield FieldAnswer(f"{letter}. {shown}", credit, str(moodle_html(own, inline=True)))
