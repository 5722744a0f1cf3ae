"""Marks and characters on a page, as a hand makes them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from quizgen.scanning.classifier import Ink
from quizgen.scanning.simulator.strokes import drawn, struck_out
from quizgen.targets.scan.printings import Box

DPI = 200
_SCALE = DPI / 72
Hand = Callable[[str, Generator], Ink]
"""Returns a picture of a digit."""
STYLES = ("fill", "fill", "partial", "tick", "cross")
_Path = Sequence[Sequence[float]]


class Pen:
    """One student's pen or pencil. `page` is what they write on, with 1 for white."""

    def __init__(self, hand: Hand, chance: Generator) -> None:
        self._hand, self._chance = hand, chance
        self.page: Ink = np.ones((1, 1), np.float32)
        self.darkness, self.style = chance.uniform(0.65, 0.95), STYLES[chance.integers(len(STYLES))]
        self._width, self._size = chance.uniform(0.9, 1.5), chance.uniform(0.55, 0.78)

    def _stamp(self, ink: Ink, x: float, y: float, darkness: float) -> None:
        """Put ink on the page with its middle at a point."""
        top, left = round(y * _SCALE - len(ink) / 2), round(x * _SCALE - ink.shape[1] / 2)
        under = self.page[top : top + len(ink), left : left + ink.shape[1]]
        under *= 1 - np.clip(darkness * ink * self._chance.normal(1, 0.08, ink.shape), 0, 1)

    def _trace(self, paths: Sequence[_Path], x: float, y: float, darkness: float, width: float = 0) -> None:
        """Draw paths that are given in points from a centre."""
        half = int(max(np.abs(path).max() for path in paths) * _SCALE) + 14
        canvas, pen = np.zeros((4 * half, 4 * half), np.uint8), round(2 * (width or self._width) * _SCALE)
        for path in paths:
            points = (np.array(path) + self._chance.normal(0, 0.35, np.shape(path))) * 2 * _SCALE + 2 * half
            cv2.polylines(canvas, [points.astype(np.int32)], False, (255,), pen)
        small = cv2.resize(canvas, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        self._stamp(np.asarray(small / 255, np.float32), x, y, darkness)

    def mark(self, bubble: Box, style: str = "", darkness: float = 0) -> None:
        style, chance, radius = style or self.style, self._chance, bubble.width / 2
        x, y = np.array([bubble.x, bubble.y]) + radius + chance.normal(0, 0.6, 2)
        size = radius * chance.uniform(0.8, 1.25)
        if style in ("fill", "partial"):
            reach = radius * chance.uniform(0.75, 1)
            levels = np.linspace(-0.95, 0.95 if style == "fill" else chance.uniform(0, 0.4), 14)
            zigzag = np.array([(level, (-1) ** at * (1 - level**2) ** 0.5) for at, level in enumerate(levels)]) * reach
            turn = chance.uniform(0, 2 * np.pi)
            path = zigzag @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            self._trace([path.tolist()], x, y, darkness or self.darkness, 1.7)
        elif style == "tick":
            tick = [(-0.7 * size, -0.1 * size), (-0.15 * size, 0.55 * size), (1.1 * size, -1.1 * size)]
            self._trace([tick], x, y, darkness or self.darkness)
        else:
            self._cross(x, y, 0.8 * size, darkness or self.darkness)

    def _cross(self, x: float, y: float, arm: float, darkness: float) -> None:
        self._trace([[(-arm, -arm), (arm, arm)], [(-arm, arm), (arm, -arm)]], x, y, darkness)

    def erase(self, bubble: Box) -> None:
        """Leave the smudge of a fill that was rubbed out."""
        radius = round(bubble.width / 2 * _SCALE)
        disc = cv2.circle(np.zeros((4 * radius, 4 * radius), np.float32), (2 * radius,) * 2, radius, (1,), -1)
        smudge = np.asarray(cv2.GaussianBlur(disc, (0, 0), 3), np.float32)
        self._stamp(smudge, bubble.x + bubble.width / 2, bubble.y + bubble.height / 2, self._chance.uniform(0.08, 0.35))

    def take_back(self, bubble: Box) -> None:
        self.mark(bubble, "fill")
        arm = bubble.width * self._chance.uniform(0.62, 0.85)
        self._cross(bubble.x + bubble.width / 2, bubble.y + bubble.height / 2, arm, self.darkness)

    def write(self, character: str, cell: Box, *, struck: bool = False) -> None:
        chance = self._chance
        x, y = np.array([cell.x + cell.width / 2, cell.y + cell.height / 2]) + chance.normal(0, (1.1, 1.3))
        if character == ".":
            self._trace([[(0, 0), (0.3, 0.3)]], x, y + 0.26 * cell.height, self.darkness, chance.uniform(1.4, 2.2))
        elif character == "-":
            arm = chance.uniform(0.2, 0.33) * cell.width
            self._trace([[(-arm, 0), (arm, 0)]], x, y, self.darkness)
        else:
            glyph = self._hand(character, chance) if character.isdigit() else drawn(character, chance)
            glyph = struck_out(glyph, chance) if struck else glyph
            left, top, width, height = cv2.boundingRect((glyph > 0.1).astype(np.uint8))
            tall = cell.height * self._size * chance.uniform(0.9, 1.1)
            size = round(min(tall * width / height, 0.8 * cell.width) * _SCALE) + 1, round(tall * _SCALE)
            ink = cv2.resize(glyph[top : top + height, left : left + width], size)
            self._stamp(np.asarray(ink, np.float32), x, y, self.darkness)

    def scrawl(self, area: Box) -> None:
        """Write lines of loops, which stand for words."""
        for line in range(max(1, min(3, int(area.height // 30)))):
            for word in range(int(area.width * self._chance.uniform(0.4, 0.9) // 50)):
                turns = np.linspace(0, 30, 90)
                heights = np.interp(turns, np.linspace(0, 30, 6), self._chance.uniform(2, 7, 6))
                loops = np.column_stack([1.3 * (turns - 15) + 2.5 * np.cos(turns), -heights * np.sin(turns)])
                self._trace([loops.tolist()], area.x + 32 + 50 * word, area.y + 20 + 24 * line, self.darkness, 0.9)
