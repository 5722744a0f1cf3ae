"""Characters drawn as pen strokes, in several hands. They include shapes that MNIST lacks, such as a crossed 7."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from quizgen.scanning.classifier import SCRIBBLE, Ink

SIDE = 64
# Each pair of digits is a point, across and down from 0 to 9. A repeated point is a corner, and "," lifts the pen.
_HANDS = {
    "0": ("50 21 14 28 49 78 84 71 40", "40 12 16 39 69 86 82 60 31"),
    "1": ("50 49", "50 59", "23 50 50 59", "22 50 50 59,29 89", "15 60 60 69"),
    "2": ("12 30 60 72 55 19 19 89", "21 50 72 56 29 18 27 59 89"),
    "3": ("11 40 71 63 34 34 75 78 49 18", "10 70 70 34 34 75 78 49 18"),
    "4": ("20 15 15 85,60 69", "60 16 16 86,60 69", "40 16 16 86,64 59"),
    "5": ("20 14 14 43 75 78 49 18,20 80", "80 30 30 24 24 64 77 59 18"),
    "6": ("60 32 16 29 59 77 65 35 17", "70 31 15 28 59 77 55 27"),
    "7": ("10 80 80 39", "10 80 80 39,25 85", "12 10 10 80 80 49"),
    "8": ("71 40 11 34 76 68 39 17 35 63 71", "40 21 23 44 63 61 40,44 16 28 49 78 76 44"),
    "9": ("71 40 11 14 44 71 71 69", "71 40 11 24 54 72 72 77 59 18"),
    "e": ("15 55 73 51 22 15 28 59 88", "80 20 20 29 29 89,24 74"),
    "/": ("80 19", "70 29", "90 09"),
}


def _smooth(points: Ink) -> Ink:
    """Round a path by cutting its corners, as Chaikin does."""
    for _ in range(3):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]]).astype(np.float32)
    return points


def drawn(character: str, chance: Generator) -> Ink:
    """Return a digit, `e`, `/` or a scribbled-out digit, which fills most of a square."""
    if character == SCRIBBLE:
        return _scribbled(chance)
    hands, canvas = _HANDS[character], np.zeros((SIDE, SIDE), np.uint8)
    wobble, pen = chance.normal(0, 0.28, (10, 10, 2)), int(chance.integers(2, 6))
    width, slant = (
        (chance.uniform(3.2, 4), 0) if character == "/" else (chance.uniform(2.8, 4.4), chance.normal(0.3, 0.4))
    )
    for stroke in hands[chance.integers(len(hands))].split(","):
        grid = np.array([(int(x), int(y)) for x, y in map(tuple, stroke.split())])
        path = _smooth((grid + wobble[grid[:, 0], grid[:, 1]] - 4.5).astype(np.float32))
        points = path @ np.array([[width, 0], [-slant, 5.2]]) + SIDE / 2
        cv2.polylines(canvas, [np.int32(16 * points)], False, (255,), pen, cv2.LINE_AA, 4)  # type: ignore[list-item]
    return canvas.astype(np.float32) / np.float32(255)


def struck_out(glyph: Ink, chance: Generator) -> Ink:
    """Return a square glyph under a cross or a zigzag."""
    canvas, turns = np.zeros((SIDE, SIDE), np.uint8), int(chance.integers(5, 11))
    zigzag = np.array([(14 + 36 * (turn % 2), 8 + 48 * turn / turns) for turn in range(turns + 1)])
    cross = [np.array([(12, 8), (52, 56)]), np.array([(52, 8), (12, 56)])]
    for path in (cross, [zigzag], [zigzag[:, ::-1]])[chance.integers(3)]:
        points = (path + chance.normal(0, 2.5, path.shape)).astype(np.int32)
        cv2.polylines(canvas, [points], False, (255,), int(chance.integers(2, 6)), cv2.LINE_AA)
    return np.asarray(np.maximum(cv2.resize(glyph, (SIDE, SIDE)), canvas / 255), np.float32)


def _scribbled(chance: Generator) -> Ink:
    return struck_out(drawn(str(chance.integers(10)), chance), chance)
