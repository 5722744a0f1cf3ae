"""From the ink in a part's boxes to an answer, with its picture and any reason for a person to look."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice, product
from typing import assert_never

import cv2

from quizgen.grading.records import Answer, Picture
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import LETTERS, Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Word
from quizgen.releases.model import Release
from quizgen.scanning.alignment import SCALE, crop
from quizgen.scanning.bubbles import doubt_among, read_bubbles
from quizgen.scanning.classifier import Ink
from quizgen.scanning.handwriting import read_cells
from quizgen.scanning.outlines import HIDDEN, has_outline, moved, shift_of
from quizgen.scanning.stray_ink import NEARBY, has_writing, printed_page, surroundings
from quizgen.targets.scan.papers import Reprinter
from quizgen.targets.scan.printings import Box, Field, Printing, around
from quizgen.variants.model import Part

_MOST_READINGS = 16
_OPTION_SHOWN, _FAR = 110, 28
_TRACE, _LEAST_WRITING = 0.14, 5 * SCALE**2


def _picked(ink: Ink, field: Field, widget: Pick) -> tuple[str, str]:
    bubbles = read_bubbles(ink, field.boxes)
    marked = {LETTERS[at]: bubble.darkness for at, bubble in enumerate(bubbles) if bubble.is_marked}
    return widget.response(list(marked) if widget.many else _darkest(marked)), doubt_among(bubbles, many=widget.many)


def _darkest(marked: dict[str, float]) -> list[str]:
    """Return the likeliest one of several marks, or all of them if none stands out."""
    return [letter for letter, darkness in marked.items() if darkness > 0.75 * max(marked.values())]


def _picked_each(ink: Ink, field: Field, widget: PickEach) -> tuple[str, str]:
    bubbles = iter(read_bubbles(ink, field.boxes))
    rows = [list(islice(bubbles, row.size)) for row in field.rows]
    marked = [{LETTERS[at]: one.darkness for at, one in enumerate(row) if one.is_marked} for row in rows]
    doubts = (doubt_among(row, many=False) for row in rows)
    return widget.response(["".join(_darkest(row)) for row in marked]), next(filter(None, doubts), "")


def _numbers(ink: Ink, field: Field, part: Part) -> tuple[str, str]:
    """A leaning 1 and a fraction bar are the same stroke, so the reading that is right counts, if there is one."""
    rows = [read_cells(ink, row) for row in field.rows]
    entries = islice(product(*(row.readings for row in rows)), _MOST_READINGS)
    texts = [part.widget.response(one) if isinstance(part.widget, Grid) else one[0] for one in entries]
    right = (text for text in texts if len(texts) > 1 and mark_part(part.rule, text).verdict == "correct")
    return next(right, texts[0]), next((row.doubt for row in rows if row.doubt), "")


def _area(ink: Ink, field: Field, part: Part) -> tuple[str, str]:
    box = moved(field.boxes[0], shift_of(ink, field.boxes, is_round=False))
    if (cv2.GaussianBlur(crop(ink, box.grown(-4, -4)), (0, 0), 1) > _TRACE).sum() > _LEAST_WRITING:
        return "", "A person reads this part." if part.has_written_key else "A person marks this part."
    return "", "" if has_outline(ink, box) else HIDDEN


def _frame(field: Field, part: Part) -> Box:
    """Return what a person should see: the boxes, and what names them or may be written beside them."""
    frame = around(field.boxes)
    if isinstance(part.widget, Pick):
        is_listed = frame.width == field.rows[0].width
        return frame._replace(width=frame.width + _OPTION_SHOWN * (2 if is_listed else 0.6)).grown(12, 12)
    return frame.grown(34, 24) if isinstance(part.widget, PickEach) else frame.grown(16, 14)


def picture_of(box: Box, image: str, ink: Ink) -> Picture:
    left, top = max(0, round(box.x)), max(0, round(box.y))
    height, width = (side // SCALE for side in ink.shape)
    return Picture(image, left, top, min(round(box.width), width - left), min(round(box.height), height - top))


def read_page(
    release: Release, printing: Printing, number: int, ink: Ink, image: str, reprinter: Reprinter
) -> tuple[Answer, ...]:
    """`image` is the name under which the page's picture is kept."""
    answers, printed = [], None
    for field in printing.on_page(number):
        answer = _read_field(release, field, ink, image)
        if not (answer.text or answer.doubt):
            if printed is None:
                printed = printed_page(reprinter.paper(printing), number, ink)
            if has_writing(ink, printed, place := surroundings(printing, field, ink)):
                answer = replace(answer, doubt=NEARBY, pictures=(picture_of(place, image, ink),))
        answers.append(answer)
    return tuple(answers)


def _read_field(release: Release, field: Field, ink: Ink, image: str) -> Answer:
    part = field.asked(release)
    match widget := part.widget:
        case Pick():
            text, doubt = _picked(ink, field, widget)
        case PickEach():
            text, doubt = _picked_each(ink, field, widget)
        case Numeric() | Grid():
            text, doubt = _numbers(ink, field, part)
        case Line() | Word() | Essay() | Editor() | Upload():
            text, doubt = _area(ink, field, part)
        case _:
            assert_never(widget)
    # A box that was not found may lie some way off, on a page that is bent.
    frame = _frame(field, part).grown(*(_FAR, _FAR) if doubt == HIDDEN else (0, 0))
    return Answer(
        release.variants[field.variant].slot,
        field.part,
        text,
        field.variant,
        doubt=doubt,
        pictures=(picture_of(frame, image, ink),),
        is_handwritten=bool(text) and isinstance(widget, (Numeric, Grid)),
    )
