"""Cells of Canvas's Student Analysis report, read as responses."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, assert_never

from quizgen.errors import QuizgenError
from quizgen.grading.readers import DISPUTED
from quizgen.grading.records import Answer
from quizgen.marking.parts import mark_parts
from quizgen.marking.widgets import LETTERS, Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Word
from quizgen.prose.text import to_line
from quizgen.releases.labels import option_texts, part_letter
from quizgen.releases.model import Release
from quizgen.targets.canvas import forms
from quizgen.targets.canvas.entries import number_response
from quizgen.targets.canvas.plan import layout_of
from quizgen.targets.responses import LESS_THAN, cell_answer, chosen, flag_if_cut
from quizgen.variants.model import Part, Variant

# The report gives neither an item's identifier nor its title, so each stem begins with this.
_MARKER = re.compile(r"\(ref\s*([A-Z][A-Z0-9]*)\)(?:\s*\(part ([a-z]+)\))?(?:\s*\(times 1e(-?[0-9]{1,3})\))?")
_NEXT_OPTION = re.compile(r"(?<!\\),\s*(?=[A-Z]\.\s)")
_NEXT_DROPDOWN = re.compile(r"(?<!\\),\s*(?=\([a-z]+[0-9]*\) )")
_NEXT_ROW = re.compile(r"(?<!\\),\s*(?=[0-9]{1,2}(?:st|nd|rd|th)?(?:\. | ?=>))")
_MATCH = re.compile(r"(?s)([0-9]{1,2})(?![0-9]).*?(?<!\\)=>\s*(?:([A-Z])\.(?:\s.*)?)?")
_LETTER = re.compile(r"([A-Z])\.(?:\s|$)")
_OPENS_A_TAG = re.compile(r"<[A-Za-z/!?]")
_GARBLED = "Canvas's report has lost or garbled this answer. Read it in the student's attempt on Canvas."


class Cell(NamedTuple):
    stem: str
    text: str
    earned: float | None = None
    possible: float | None = None


@dataclass(frozen=True, slots=True)
class Column:
    """What one item asks."""

    variant: Variant
    indices: list[int]
    asked: list[Part]
    type: str
    power: int


class Sitting(NamedTuple):
    """What a row tells of how to read its cells."""

    who: str
    decimal_mark: str
    is_new_quiz: bool


class _Lost:
    """In place of a response that the report does not hold."""


_Response = str | type[_Lost] | None


def item_marker(stem: str) -> tuple[str, str] | None:
    """Return the variant that a stem names, and its part's letter if it asks one part of several."""
    marker = _MARKER.search(stem)
    return (marker[1], marker[2] or "") if marker else None


def column_for(release: Release, stem: str) -> Column | None:
    """A column that quizgen did not write has no marker, and gives None. One from another release is an error."""
    if (marker := _MARKER.search(stem)) is None:
        return None
    reference, letter, power = marker.groups()
    variant = release.variants.get(reference)
    indices = [at for at in range(len(variant.parts) if variant else 0) if letter in (None, part_letter(at))]
    if variant is None or not indices:
        raise QuizgenError(f'this release has no question "{marker[0]}". Is the report from another quiz?')
    layout = layout_of(release)
    asked = [part for at, part in enumerate(forms.asked_parts(variant, layout)) if at in indices]
    return Column(variant, indices, asked, forms.item_type(asked, layout), int(power or 0))


def read_cell(column: Column, cell: Cell, sitting: Sitting) -> list[Answer]:
    """Return the answers in a cell, one for each part that its column asks."""
    text, variant = cell.text.strip(), column.variant
    # New Quizzes keeps the editor's HTML.
    if re.match("<(?:p|div|span)[ >]", text):
        text = html.unescape(re.sub(r"</?\w[^<>]*>", "", text)).strip()
    answers = []
    for index, asked, response in zip(
        column.indices, column.asked, _responses(column, text, cell, sitting), strict=True
    ):
        part = variant.parts[index]
        if response is None or isinstance(response, str):
            answer = cell_answer(variant, part, asked, text, response)
            answers.append(answer if sitting.is_new_quiz else flag_if_cut(answer, asked, "Canvas", sitting.who))
        else:
            # Equal answers are reviewed as one, and equal cells may hide different answers.
            answers.append(replace(cell_answer(variant, part, asked, f"{text} [{sitting.who}]", None), doubt=_GARBLED))
    return _checked(column, answers, cell, sitting)


def _responses(column: Column, text: str, cell: Cell, sitting: Sitting) -> Sequence[_Response]:
    part = column.asked[0]
    if not text:
        return [""] * len(column.asked)
    if column.type == forms.DROPDOWNS:
        return _dropdowns(column, text)
    if column.type == forms.BLANKS:
        return _blanks(column, text, sitting)
    match widget := part.widget:
        case Numeric() as box:
            return [number_response(box, text, column.power, sitting.decimal_mark, has_points=bool(cell.earned))]
        case PickEach():
            return [_matches(widget, text)]
        case Pick(many=True):
            ticks = _NEXT_OPTION.split(text)
            return [_Lost if any(_is_cut_short(part, tick) for tick in ticks) else chosen(part, ticks)]
        case Pick():
            return [chosen(part, [text])]
        case Line() | Word() | Grid() | Essay() | Editor() | Upload():
            return [text]
        case _:
            assert_never(widget)


def _option_in(part: Part, choice: str) -> str:
    letter = _LETTER.match(choice)
    return dict(zip(LETTERS, option_texts(part), strict=False)).get(letter[1], "") if letter else ""


def _swallows(option: str, choice: str) -> bool:
    """Say whether the report took a `<` in a plain-text option for a tag, which runs on over the later answers."""
    return bool(option and _OPENS_A_TAG.search(to_line(option))) and "<" not in choice and LESS_THAN not in choice


def _is_cut_short(part: Part, tick: str) -> bool:
    """Where Canvas kept an option as HTML, the report only deletes its `<`, and the words after it remain."""
    option = _option_in(part, tick)
    words = re.sub(r"\$[^$]*\$", "", option)
    return "<" in words and _swallows(words, tick) and not set(re.findall(r"<(\w+)", words)) <= _endings(tick)


def _endings(text: str) -> set[str]:
    return {word[start:] for word in re.findall(r"\w{1,100}", text) for start in range(len(word))}


def _dropdowns(column: Column, text: str) -> list[_Response]:
    pieces = [piece.partition(" ") for piece in _NEXT_DROPDOWN.split(text) if piece]
    names = [forms.box_names(part, index) for part, index in zip(column.asked, column.indices, strict=True)]
    picks = {name: [one for label, _, one in pieces if label == f"({name})"] for own in names for name in own}
    if sum(map(len, picks.values())) != len(pieces):
        return [None] * len(names)
    responses: list[_Response] = []
    in_a_tag = False
    for part, own in zip(column.asked, names, strict=True):
        if in_a_tag and not all(picks[name] for name in own):
            responses.append(_Lost)
        elif isinstance(widget := part.widget, PickEach):
            responses.append(widget.response(["".join(one[:1] for one in picks[name]) for name in own]))
        else:
            responses.append(chosen(part, picks[own[0]]))
        for choice in (choice for name in own for choice in picks[name]):
            in_a_tag = _swallows(_option_in(part, choice), choice)
    return responses


def _blanks(column: Column, text: str, sitting: Sitting) -> list[_Response]:
    """Classic lists every blank, and escapes a typed comma. In New Quizzes such a comma makes one piece too many."""
    counts = [len(forms.box_names(part, 0)) for part in column.asked]
    pieces = [text] if sum(counts) == 1 else text.split(",") if sitting.is_new_quiz else re.split(r"(?<!\\),", text)
    if len(pieces) != sum(counts):
        return [_Lost] * len(counts)
    entries = (piece.strip() if sitting.is_new_quiz else piece.replace("\\,", ",").strip() for piece in pieces)
    responses: list[_Response] = []
    for part, count in zip(column.asked, counts, strict=True):
        own, widget = list(islice(entries, count)), part.widget
        if isinstance(widget, PickEach):
            own = [entry.strip("().").upper() for entry in own]
        responses.append(widget.response(own) if isinstance(widget, (Grid, PickEach)) else own[0])
    return responses


def _matches(widget: PickEach, text: str) -> _Response:
    """Read `1. left=>B. right,2. …`, or the items of an ordering one after another."""
    if widget.is_order and _LETTER.match(text):
        letters = [piece[0] for piece in _NEXT_OPTION.split(text)]
        return widget.response(letters) if sorted(letters) == sorted(widget.right) else _Lost
    rows = [_MATCH.fullmatch(piece) for piece in _NEXT_ROW.split(text)]
    matched = {int(row[1]): row[2] or "" for row in rows if row}
    if len(rows) != len(matched) or sorted(matched) != list(range(1, len(widget.right) + 1)):
        return _Lost
    return widget.response([matched[number] for number in sorted(matched)])


def _checked(column: Column, answers: list[Answer], cell: Cell, sitting: Sitting) -> list[Answer]:
    """Ask a person about the parts that earn nothing here, if Canvas gave more points than the others explain."""
    pairs = list(zip(column.asked, answers, strict=True))
    if not cell.earned or cell.earned < 0 or all(answer.text == part.response for part, answer in pairs):
        return answers
    typed = {part.id: answer.text for part, answer in pairs if not answer.doubt}
    marks = mark_parts(
        {part.id: part.rule for part in column.variant.parts} | {p.id: p.rule for p in column.asked}, typed
    )
    zeros = {name for name in typed if not marks[name].credit and not marks[name].needs_review}
    boxes = {part.id: len(forms.box_names(part, 0)) for part in column.asked}
    explained = 0.0
    for part, answer in pairs:
        in_shares = boxes[part.id] > 1 or column.type == forms.SEVERAL_CHOICES
        # Canvas gives a share for each right box or tick, even where the part is scored all or nothing.
        explained += boxes[part.id] * (1 if part.id not in zeros else 0.99 * bool(in_shares and answer.text))
    possible = cell.possible or sum(column.variant.parts[index].points for index in column.indices)
    # The report may round points to two decimals.
    if cell.earned <= possible * explained / sum(boxes.values()) + (0.005 if explained else 0):
        return answers
    return [
        replace(answer, text=answer.text or f"[{sitting.who}]", doubt=DISPUTED) if answer.part in zeros else answer
        for answer in answers
    ]
