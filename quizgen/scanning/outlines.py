"""Finding printed boxes exactly. A curled page moves them by a few points from where the corner marks put them."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from quizgen.scanning.alignment import SCALE, crop
from quizgen.scanning.classifier import Ink, quantile
from quizgen.targets.scan.printings import Box, around

REACH = 8
"""Less than half the distance between two bubbles or two cells, so a box is never taken for its neighbour."""
LEAST_LINE = 0.09
"""How dark a printed line is at least. Where one is paler, a pencil's mark could have been lost too."""
HIDDEN = "Its printed outline does not show, as under a fold, a thumb or glare."
_PAD, _FINE = 3, 16


def shift_of(ink: Ink, boxes: Sequence[Box], *, is_round: bool, reach: float = REACH) -> tuple[float, float]:
    """Return how far the boxes' outlines are from their places."""
    frame = around(boxes).grown(_PAD, _PAD)
    lines = np.zeros((round(frame.height * SCALE), round(frame.width * SCALE)), np.uint8)
    for box in boxes:
        corners = np.array([(box.x, box.y), (box.x + box.width, box.y + box.height)]) - (frame.x, frame.y)
        start, end = np.rint((corners * SCALE - 0.5) * _FINE).astype(int)
        if is_round:
            cv2.circle(lines, ((start + end) // 2).tolist(), int(end[0] - start[0]) // 2, (255,), 1, cv2.LINE_AA, 4)
        else:
            cv2.rectangle(lines, start.tolist(), end.tolist(), (255,), 1, cv2.LINE_AA, 4)
    # Dark on the line and light beside it, so that solid ink attracts nothing.
    pattern = lines.astype(np.float32) - cv2.GaussianBlur(lines.astype(np.float32), (0, 0), 2)
    scores = cv2.matchTemplate(np.minimum(crop(ink, frame.grown(reach, reach)), 0.6), pattern, cv2.TM_CCORR)
    across, down = cv2.minMaxLoc(scores)[3]
    return across / SCALE - reach, down / SCALE - reach


def moved(box: Box, shift: tuple[float, float]) -> Box:
    return box._replace(x=box.x + shift[0], y=box.y + shift[1])


def has_outline(ink: Ink, box: Box) -> bool:
    """Say whether all four sides of a rectangle show."""
    band = 5 * SCALE
    patch = crop(ink, box.grown(2.5, 2.5))
    sides = patch[:band, band:-band], patch[-band:, band:-band], patch[band:-band, :band].T, patch[band:-band, -band:].T
    return all(
        quantile(np.asarray(cv2.blur(side, (7, 1)), np.float32).max(axis=0), 0.15) > LEAST_LINE for side in sides
    )
