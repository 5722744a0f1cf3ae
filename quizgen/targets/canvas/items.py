"""One variant, or one part of it, as a Canvas item."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, cast

from jinja2.runtime import Macro
from markupsafe import Markup

from quizgen.errors import QuizgenError
from quizgen.marking.widgets import LETTERS, Grid, Numeric, Pick, PickEach, Word
from quizgen.prose.figures import Figure
from quizgen.releases.labels import option_texts, part_letter
from quizgen.targets.canvas import forms
from quizgen.targets.canvas.blanks import accepted_texts, typing_hint
from quizgen.targets.canvas.markup import canvas_html, feedback_html, image_path, plain_lines
from quizgen.targets.canvas.numeric import entry_for
from quizgen.targets.ranges import decimal_text
from quizgen.targets.responses import LESS_THAN
from quizgen.templating import environment
from quizgen.variants.model import Part, Variant

MAX_STEM = 16_384


class QtiChoice(NamedTuple):
    ident: int
    text: str
    right: bool
    feedback: str = ""


class Box(NamedTuple):
    """One response of an item: its options, a dropdown, a row to match, or a blank with the texts that it accepts."""

    ident: str
    label: str
    choices: list[QtiChoice]


@dataclass(frozen=True, slots=True)
class QtiItem:
    ident: str
    type: str
    stem: str
    solution: str
    boxes: list[Box]
    """None for a number or an essay. An ordering has one, whose choices are in the order of their letters."""
    order: list[int]
    """An ordering's key, as its choices' idents."""
    bounds: tuple[str, str] | None
    power: int
    images: dict[str, Figure]


@dataclass(slots=True)
class _Shown:
    """A part as the stem shows it."""

    letter: str
    ask: Markup
    instruction: Markup | str = ""
    options: list[tuple[str, Markup]] = field(default_factory=list)
    """Those that no control can hold, with their letters."""
    rows: list[tuple[str, Markup | str, str]] = field(default_factory=list)
    """Each row's label, its prose, and its box if the stem holds one."""
    grid: list[list[str]] = field(default_factory=list)
    box: str = ""
    typing_hint: Markup | str = ""


@cache
def _stem_macro() -> Macro:
    return cast(Macro, vars(environment().get_template("canvas/stems.html").module)["stem"])


def _feedback(part: Part, pick: Pick) -> list[str]:
    if pick.words:
        return [next((one.feedback for one in part.rule.wrong if one.answer == word), "") for word in pick.words]
    return [option.feedback for option in part.options]


def _choices(texts: Sequence[str], right: Sequence[str], number: int, feedback: Sequence[str] = ()) -> list[QtiChoice]:
    return [
        QtiChoice(100 * number + at + 1, text, LETTERS[at] in right, feedback_html(feedback[at]) if feedback else "")
        for at, text in enumerate(texts)
    ]


def _lettered(texts: Sequence[str]) -> list[str]:
    # Student Analysis records a choice only by its mangled text.
    return [f"{letter}. {text}".strip() for letter, text in zip(LETTERS, texts, strict=False)]


class _Writer:
    """Gathers an item's boxes, part by part."""

    def __init__(self, variant: Variant, kind: str, first: int) -> None:
        self.variant, self.kind, self.first = variant, kind, first
        self.boxes: list[Box] = []

    def html(self, markdown: str) -> Markup:
        return canvas_html(markdown, self.variant.figures, inline=True)

    def add(self, part: Part, index: int) -> _Shown:
        shown, widget = _Shown(part_letter(index), self.html(part.ask), self.html(part.instruction)), part.widget
        if self.kind in (forms.BLANKS, forms.DROPDOWNS):
            self._in_the_stem(part, forms.box_names(part, index), shown)
        elif self.kind == forms.MATCHING and isinstance(widget, PickEach):
            self._matching(part, widget, shown)
        elif isinstance(widget, Word):
            self.boxes.append(Box("response1", "", self._accepted(widget.accepted)))
        elif isinstance(widget, (Pick, PickEach)):
            texts = option_texts(part)
            if self.kind != forms.TRUE_FALSE:
                texts = _lettered([str(self.html(text)).replace("&lt;", LESS_THAN) for text in texts])
            feedback = _feedback(part, widget) if isinstance(widget, Pick) else ()
            self.boxes.append(Box("response1", "", _choices(texts, widget.right, self._number, feedback)))
        return shown

    @property
    def _number(self) -> int:
        return self.first + len(self.boxes) + 1

    def _accepted(self, texts: Sequence[str]) -> list[QtiChoice]:
        return [QtiChoice(100 * self._number + at + 1, text, True) for at, text in enumerate(texts[:99])]

    def _list_options(self, part: Part, shown: _Shown) -> None:
        shown.options = [(letter, self.html(one.text)) for letter, one in zip(LETTERS, part.options, strict=False)]

    def _dropdown_texts(self, part: Part, shown: _Shown) -> list[str]:
        """Options that plain text cannot hold are listed in the stem, and the dropdown has their letters."""
        if not part.options:
            return option_texts(part)
        if (lines := plain_lines(option_texts(part))) is None:
            self._list_options(part, shown)
        return _lettered(lines or [""] * len(part.options))

    def _rows(self, part: Part, widget: PickEach, boxes: Sequence[str]) -> list[tuple[str, Markup | str, str]]:
        prose: list[Markup | str] = [self.html(row) for row in part.rows]
        return list(zip(widget.labels[0], prose or [""] * len(boxes), boxes, strict=True))

    def _matching(self, part: Part, widget: PickEach, shown: _Shown) -> None:
        texts, lines = self._dropdown_texts(part, shown), plain_lines(part.rows)
        if lines is None:
            shown.rows = self._rows(part, widget, [""] * len(part.rows))
        for at, (label, key) in enumerate(zip(widget.labels[0], widget.right, strict=True)):
            left = f"{label}. {lines[at]}" if lines else label
            self.boxes.append(Box(f"response_{9001 + at}", left, _choices(texts, [key], self.first + 1)))

    def _in_the_stem(self, part: Part, names: list[str], shown: _Shown) -> None:
        widget, blanks = part.widget, [f"answer_{name}" for name in names]
        if isinstance(widget, Grid):
            width = len(widget.cells[0])
            shown.grid = [blanks[start : start + width] for start in range(0, len(blanks), width)]
        elif isinstance(widget, PickEach):
            shown.rows = self._rows(part, widget, blanks)
        else:
            shown.box = blanks[0]
        if self.kind == forms.DROPDOWNS and isinstance(widget, (Pick, PickEach)):
            texts = self._dropdown_texts(part, shown)
            keys = [widget.right] if isinstance(widget, Pick) else [(letter,) for letter in widget.right]
            feedback = _feedback(part, widget) if isinstance(widget, Pick) else ()
            for name, blank, right in zip(names, blanks, keys, strict=True):
                # Student Analysis skips a dropdown that was left empty, so each option names its own.
                choices = _choices([f"({name}) {text}" for text in texts], right, self._number, feedback)
                self.boxes.append(Box(f"response_{blank}", blank, choices))
            return
        self._list_options(part, shown)
        shown.typing_hint = Markup(typing_hint(widget))
        for blank, texts in zip(blanks, accepted_texts(part), strict=True):
            self.boxes.append(Box(f"response_{blank}", blank, self._accepted(texts)))


def item_for(variant: Variant, ids: Sequence[str], preface: str, *, has_ordering: bool = False) -> QtiItem:
    """Return the item that asks the parts `ids`."""
    asked = forms.asked_parts(variant)
    indices = [index for index, part in enumerate(variant.parts) if part.id in ids]
    part, alone = asked[indices[0]], len(indices) < len(asked)
    kind, widget = forms.item_type([asked[index] for index in indices]), part.widget
    order = []
    if has_ordering and kind == forms.MATCHING and isinstance(widget, PickEach) and widget.is_order:
        kind, order = forms.ORDERING, [100 * (indices[0] + 1) + LETTERS.index(at) + 1 for at in widget.right]
    entry = entry_for(widget) if kind == forms.NUMBER and isinstance(widget, Numeric) else None
    writer = _Writer(variant, kind, indices[0])
    stem = str(
        _stem_macro()(
            reference=variant.id,
            letter=part_letter(indices[0]) if alone else "",
            power=entry.power if entry else None,
            preface=canvas_html(preface),
            prompt=canvas_html(variant.prompt, variant.figures),
            parts=[writer.add(asked[index], index) for index in indices],
            is_lettered=len(asked) > 1,
        )
    ).strip()
    if len(stem) > MAX_STEM:
        raise QuizgenError(
            f"its text has {len(stem):,} characters of HTML, and Canvas keeps only {MAX_STEM:,}.",
            command_hint="Shorten it, or divide its parts between two questions." if len(indices) > 1 else "",
        )
    seen = stem + "".join(choice.text for box in writer.boxes for choice in box.choices) if variant.figures else ""
    return QtiItem(
        ident=f"{variant.id}_{part_letter(indices[0])}",
        type=kind,
        stem=stem,
        # Imported images land in the course's files, where students may browse, so a solution's own stay out.
        solution=feedback_html(variant.solution),
        boxes=writer.boxes,
        order=order,
        bounds=(decimal_text(entry.low, 4), decimal_text(entry.high, 4)) if entry else None,
        power=entry.power if entry else 0,
        images={path: figure for figure in variant.figures.values() if (path := image_path(figure)) in seen},
    )
