"""Writing near a part whose boxes are empty. It may be the answer, so such a part is never a blank unseen."""

from __future__ import annotations

import cv2
import numpy as np
import pypdfium2

from quizgen.scanning.alignment import SCALE
from quizgen.scanning.classifier import Ink
from quizgen.targets.paper.merge_pdf import PDFIUM
from quizgen.targets.scan.papers import END_MARGIN
from quizgen.targets.scan.printings import Box, Field, Printing, around

NEARBY = "The boxes are empty, but something is written near them."
_EDGE, _BELOW, _AROUND_OTHERS = 14, 30, 9
_PRINT_REACH = 3.5
"""How far printed ink may lie from its place on a curled page, once the whole stretch has been lined up."""
_MOST_SHIFT = 6
_DARK, _LEAST_HEIGHT, _LEAST_AREA = 0.3, 6 * SCALE, 7 * SCALE**2


def printed_page(paper: bytes, number: int, like: Ink) -> Ink:
    """Return the ink of a page that nobody wrote on."""
    ink = np.zeros_like(like)
    with PDFIUM, pypdfium2.PdfDocument(paper) as document:
        if number <= len(document):
            bitmap = document[number - 1].render(SCALE, grayscale=True)
            grey = np.array(bitmap.to_numpy(), np.float32).reshape(bitmap.height, bitmap.width)
            bitmap.close()
            ink[:] = 1 - cv2.resize(grey, like.shape[::-1]) / 255
    return ink


def surroundings(printing: Printing, field: Field, ink: Ink) -> Box:
    """Return the stretch of the page that belongs to a part: from the boxes before it to a little below its own."""
    height, width = (side / SCALE for side in ink.shape)
    own = around(field.boxes)
    others = [around(other.boxes) for other in printing.on_page(field.page) if other != field]
    if field.page == 1:
        others.append(printing.identity)
    top = max([END_MARGIN - _AROUND_OTHERS, *(box.y + box.height for box in others if box.y < own.y)])
    following = [box.y for box in others if box.y > own.y]
    bottom = min(own.y + own.height + _BELOW, *following) if following else height - END_MARGIN + _AROUND_OTHERS / 2
    top, bottom = min(top + _AROUND_OTHERS, own.y), max(bottom, own.y + own.height)
    return Box(_EDGE, top, width - 2 * _EDGE, bottom - top)


def _pixels(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (round(SCALE * at) for at in (box.x, box.y, box.x + box.width, box.y + box.height))
    return slice(max(0, top), bottom), slice(max(0, left), right)


def has_writing(ink: Ink, printed: Ink, place: Box) -> bool:
    """Say whether a place holds a stroke that was not printed there. Dust and show-through are too small or pale."""
    scanned = np.ascontiguousarray(ink[_pixels(place)])
    wider = printed[_pixels(place.grown(_MOST_SHIFT, _MOST_SHIFT))]
    across, down = cv2.minMaxLoc(cv2.matchTemplate(wider, scanned, cv2.TM_CCORR))[3]
    expected = wider[down : down + scanned.shape[0], across : across + scanned.shape[1]] > 0.1
    reach = np.ones((round(2 * _PRINT_REACH * SCALE) + 1,) * 2, np.uint8)
    added = (cv2.GaussianBlur(scanned, (0, 0), 0.8) > _DARK) & (cv2.dilate(expected.astype(np.uint8), reach) == 0)
    stats = cv2.connectedComponentsWithStats(added.astype(np.uint8))[2][1:]
    is_long = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1, initial=0) >= _LEAST_HEIGHT
    return bool((is_long & (stats[:, cv2.CC_STAT_AREA] >= _LEAST_AREA)).any())
