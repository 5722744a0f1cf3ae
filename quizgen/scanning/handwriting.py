"""Reading a number from a row of cells."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from quizgen.scanning.alignment import SCALE
from quizgen.scanning.classifier import CLASSES, SCRIBBLE, Ink, probabilities
from quizgen.scanning.outlines import HIDDEN, has_outline, moved, shift_of
from quizgen.targets.scan.printings import Row, around

LEAST_CONFIDENCE = 0.6
UNCLEAR = "The handwriting is unclear."
OUTSIDE = "Something is written across or beside the cells."
_MARGIN = 6
_LINE_REACH = 1.5
_TRACE = 0.13
_LEAST_AREA = 1.2 * SCALE**2
# The tangent of a stroke's lean. Between these two it may be a 1 or a fraction bar.
_UPRIGHT, _BAR = 0.2, 0.62


class Written(NamedTuple):
    readings: tuple[str, ...]
    """The likeliest first. They differ only in which leaning strokes are fraction bars."""
    doubt: str = ""


class _Blot(NamedTuple):
    """Ink that hangs together, and its bounds in the row's pixels."""

    ink: Ink
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width


def _blot(ink: Ink) -> _Blot:
    return _Blot(ink, *cv2.boundingRect((ink > 0).astype(np.uint8)))


def _strip(ink: Ink, row: Row) -> Ink | None:
    """Return the row with its margin, level and in place, or None if it does not show. Its ends are found apart."""
    boxes, whole = row.boxes, around(row.boxes)
    shift = shift_of(ink, boxes, is_round=False)
    ends = [[moved(box, shift) for box in end] for end in (boxes[: row.size // 3 + 1], boxes[-row.size // 3 :])]
    shifts = np.array([shift_of(ink, end, is_round=False, reach=2.5) for end in ends])
    centres = [around(end).x + around(end).width / 2 for end in ends]
    slope, frame = (shifts[1] - shifts[0]) / (centres[1] - centres[0]), moved(whole, shift).grown(_MARGIN, _MARGIN)
    origin = (np.array([frame.x, frame.y]) + shifts[0] + slope * (frame.x - centres[0])) * SCALE
    matrix = np.array([[1 + slope[0], 0, origin[0]], [slope[1], 1, origin[1]]])
    size = round(frame.width * SCALE), round(frame.height * SCALE)
    strip = np.asarray(cv2.warpAffine(ink, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP), np.float32)
    inside = [box._replace(x=box.x - whole.x + _MARGIN, y=_MARGIN) for box in boxes]
    return strip if all(has_outline(strip, box) for box in inside) else None


def _without_lines(strip: Ink, row: Row) -> Ink:
    """Take out the printed lines. A stroke that crosses one is joined up, and one along it is what darkens it."""
    strip = strip.copy()
    for view, places in ((strip, [at * row.pitch for at in range(row.size + 1)]), (strip.T, [0, row.height])):
        for place in places:
            start, end = (round((_MARGIN + place + side * _LINE_REACH) * SCALE) for side in (-1, 1))
            band, before, after = view[:, start:end], view[:, start - 1 : start], view[:, end : end + 1]
            line = np.sort(band[_MARGIN * SCALE : -_MARGIN * SCALE], axis=0)[len(band) // 8]
            is_near_ink = (line.max() < 0.6) & (np.maximum(before, after) > _TRACE)
            added = is_near_ink * (band - line) / (1 - line.clip(0, 0.6))
            band[:] = np.maximum(np.minimum(before, after), added * (added > 0.35))
    return strip


def _blots(strip: Ink, row: Row) -> dict[int, list[_Blot]]:
    """Return the ink by the cell that holds its middle. Characters that touch are cut at the line between them."""
    smooth = cv2.GaussianBlur(strip, (0, 0), 0.6)
    threshold = max(0.2, 0.36 * float(np.sort(smooth, axis=None)[-25]))
    count, labels, stats, _ = cv2.connectedComponentsWithStats((smooth > 0.75 * threshold).astype(np.uint8))
    cell_of = np.floor((np.arange(strip.shape[1]) / SCALE - _MARGIN) / row.pitch).astype(int)
    cells = defaultdict(list)
    for label in range(1, count):
        own = labels == label
        if (smooth[own] > threshold).sum() < _LEAST_AREA:
            continue
        ink = np.where(own, np.maximum(strip, 0.01), 0).astype(np.float32)
        is_wide = stats[label, cv2.CC_STAT_WIDTH] > 1.3 * row.pitch * SCALE
        pieces = [ink * (cell_of == at) for at in np.unique(cell_of[own.any(axis=0)])] if is_wide else [ink]
        for blot in map(_blot, pieces):
            cells[int(cell_of[blot.left + blot.width // 2])].append(blot)
    return cells


def _sign(blot: _Blot, row: Row) -> str:
    """Name a point or a minus sign, which are known by their size and place. A comma counts as a point."""
    width, height = (side / SCALE / row.height for side in (blot.width, blot.height))
    level = ((blot.top + blot.height / 2) / SCALE - _MARGIN) / row.height
    if height < 0.26 and width > max(1.7 * height, 0.17):
        return "-" if 0.2 < level < 0.8 else ""
    if height < 0.2 and width > 1.35 * height and 0.3 < level < 0.64:
        return "-"
    return "." if level > 0.4 and max(width, height) < (0.3 if level > 0.58 else 0.22) else ""


def _characters(blots: list[_Blot], row: Row) -> list[str | Ink]:
    """Return one cell's signs and its glyph. A point or a minus sign is often squeezed in beside a digit."""
    main = max(blots, key=lambda blot: blot.ink.sum())
    apart = [one for one in blots if (one.left >= main.right or one.right <= main.left) and _sign(one, row)]
    # A stroke to the right of a digit is more likely the bar of a 5 than a minus sign.
    apart = [one for one in apart if one.left < main.left or _sign(one, row) == "."]
    body = _blot(np.sum([one.ink for one in blots if all(one is not other for other in apart)], axis=0))
    return [_sign(one, row) or one.ink for one in sorted([body, *apart], key=lambda blot: blot.left)]


def _ones(glyph: Ink) -> str:
    moments = cv2.moments(glyph.astype(np.float32))
    lean = -moments["mu11"] / max(moments["mu02"], 1e-6)
    return "1" if lean < _UPRIGHT else "1/" if lean < _BAR else "/1"


def _readings(choices: list[str]) -> tuple[str, ...]:
    """Given what each character may be, return the number without a fraction bar, and with one in each likely place."""
    plain = "".join(one.replace("/", "") for one in choices)
    places = [at for at, one in enumerate(choices) if "/" in one and plain.lstrip("-").isdigit()]
    fractions = {at: f"{plain[:at]}/{plain[at + 1 :]}" for at in places}
    return tuple(
        dict.fromkeys([*(fractions[at] for at in places if choices[at][0] == "/"), plain, *fractions.values()])
    )


def read_cells(ink: Ink, row: Row) -> Written:
    if (strip := _strip(ink, row)) is None:
        return Written(("",), HIDDEN)
    strip = _without_lines(strip, row)
    cells, margin = _blots(strip, row), _MARGIN * SCALE
    if not cells:
        return Written(("",), UNCLEAR if (cv2.GaussianBlur(strip, (0, 0), 1) > _TRACE).sum() > 6 * _LEAST_AREA else "")
    blots = [blot for own in cells.values() for blot in own]
    is_outside = min(cells) < 0 or max(cells) >= row.size
    is_outside |= any(not margin < blot.top + blot.height / 2 < len(strip) - margin for blot in blots)
    # Ink from wall to wall of a cell may be a line through the whole number.
    is_outside |= any(blot.width >= row.pitch * SCALE for blot in blots)
    found = [one for at in sorted(cells) for one in _characters(cells[at], row)]
    glyphs = [one for one in found if not isinstance(one, str)]
    odds: Iterator[Ink] = iter(probabilities(glyphs) if glyphs else ())
    choices, is_sure = [], max(cells) - min(cells) + 1 == len(cells)
    for at, one in enumerate(found):
        if isinstance(one, str):
            choices.append(one)
            continue
        own = next(odds)
        name = CLASSES[int(own.argmax())]
        is_sure &= name != SCRIBBLE and own.max() >= LEAST_CONFIDENCE
        choices.append(_ones(one) if name == "1" and 0 < at < len(found) - 1 else name)
    return Written(
        _readings([one for one in choices if one != SCRIBBLE]), OUTSIDE if is_outside else "" if is_sure else UNCLEAR
    )
