"""Whether a bubble is marked. Darkness runs from 0 for paper to 1 for the page's printed black."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from quizgen.scanning.alignment import SCALE, crop
from quizgen.scanning.classifier import Ink, quantile
from quizgen.scanning.outlines import HIDDEN, LEAST_LINE, moved, shift_of
from quizgen.targets.scan.printings import Box

_TRACE, _STROKE, _DARK_STROKE, _DARK_FILL = 0.13, 0.3, 0.42, 0.5
_AROUND = 6.5
FAINT = "A mark is faint, or was erased."
CROSSED_OUT = "A mark may be crossed out."
BESIDE = "There is a mark around or beside a bubble."


class Bubble(NamedTuple):
    is_marked: bool
    """The best guess, if there is a doubt."""
    doubt: str = ""
    darkness: float = 0.0
    coverage: float = 0.0


def _is_struck(directions: NDArray[np.floating]) -> bool:
    """Say whether the ink beyond a bubble lies on opposite sides of it. A careless fill spills over on one side."""
    return len(directions) > 5 and abs(np.exp(1j * directions).mean()) < 0.8


def _is_grainy(patch: Ink, within: NDArray[np.bool_]) -> bool:
    """A black-and-white scan turns grey into specks. A cross, with the white around it, is only five pieces."""
    pieces = (within & (patch > 0.5), within & (patch <= 0.5))
    count = sum(cv2.connectedComponents(piece.astype(np.uint8), connectivity=4)[0] - 1 for piece in pieces)
    grain = np.abs(patch - cv2.GaussianBlur(patch, (0, 0), 1))[within].mean()
    return bool(count > 10 and grain > 0.1 and patch[within].mean() < 0.7)


def _read(ink: Ink, box: Box) -> Bubble:
    patch, radius = crop(ink, box.grown(_AROUND, _AROUND)), box.width / 2
    down, across = (np.indices(patch.shape) - (len(patch) - 1) / 2) / SCALE
    distance, smooth = np.hypot(down, across), cv2.GaussianBlur(patch, (0, 0), 1)
    on_ring = abs(distance - radius) < 0.6
    if (
        min(patch[on_ring & (down * up > 0) & (across * left > 0)].mean() for up in (1, -1) for left in (1, -1))
        < LEAST_LINE
    ):
        return Bubble(False, HIDDEN)
    within = distance < radius - 1.9
    inside, outside = patch[within], patch[(distance > radius + 2.2) & (distance < radius + _AROUND)]
    traced, stroked = (smooth[within] > _TRACE).mean(), (inside > _STROKE).mean()
    darkness, spilled = quantile(inside, 0.93), (outside > _STROKE).mean()
    if traced < 0.1 and stroked < 0.04:
        return Bubble(False, BESIDE if spilled > 0.12 else "")
    # A rubber leaves an even grey, which is as dark as a thin pen stroke is after copying.
    coverage = float((inside > 0.55 * darkness).mean())
    is_filled = coverage > 0.72
    if stroked < 0.12 or (quantile(inside, 0.5) < _DARK_FILL if is_filled else darkness < _DARK_STROKE):
        return Bubble(darkness > _STROKE, FAINT, darkness)
    if _is_grainy(patch, within):
        return Bubble(False, FAINT, darkness)
    # A tick or a cross also runs out of its bubble, but leaves much of the inside white.
    beyond = (distance > radius + 2.4) & (distance < radius + _AROUND) & (patch > max(_STROKE, 0.45 * darkness))
    if spilled > 0.3 or (is_filled and _is_struck(np.arctan2(down, across)[beyond])):
        return Bubble(False, CROSSED_OUT, darkness)
    return Bubble(True, "", darkness, coverage)


def read_bubbles(ink: Ink, boxes: Sequence[Box]) -> list[Bubble]:
    shift = shift_of(ink, boxes, is_round=True)
    near = [moved(box, shift) for box in boxes]
    return [_read(ink, moved(box, shift_of(ink, [box], is_round=True, reach=2.5))) for box in near]


def doubt_among(bubbles: Sequence[Bubble], *, many: bool) -> str:
    """Say why a person must look at a group of bubbles, of which one may be marked, or `many`."""
    marked = [bubble for bubble in bubbles if bubble.is_marked]
    if any(bubble.doubt == HIDDEN for bubble in bubbles):
        return HIDDEN
    if doubt := next((bubble.doubt for bubble in bubbles if bubble.doubt), ""):
        return doubt
    if len(marked) > 1 and not many:
        return "More than one bubble is marked."
    if marked and min(one.darkness for one in marked) < 0.55 * max(one.darkness for one in marked):
        return FAINT
    # Someone who ticks takes a tick back by scribbling over it.
    if marked and max(one.coverage for one in marked) > max(0.8, min(one.coverage for one in marked) + 0.42):
        return CROSSED_OUT
    return ""
