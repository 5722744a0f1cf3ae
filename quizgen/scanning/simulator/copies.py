"""A page as an office copier or a phone delivers it."""

from __future__ import annotations

import io
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator

from quizgen.scanning.classifier import Ink
from quizgen.scanning.simulator.pens import DPI
from quizgen.targets.paper.merge_pdf import PDFIUM


def _noise(page: Ink, spread: float, chance: Generator) -> Ink:
    grain = np.float32(spread) * chance.standard_normal((307, page.shape[1]), np.float32)
    return np.asarray(page + np.resize(grain, page.shape), np.float32)


def _swell(shape: tuple[int, ...], knots: int, chance: Generator) -> Ink:
    """Return a smooth random surface between about -1 and 1."""
    heights = chance.uniform(-1, 1, (knots, knots)).astype(np.float32)
    return np.asarray(cv2.resize(cv2.resize(heights, (60, 60), interpolation=cv2.INTER_CUBIC), shape[::-1]), np.float32)


def _handled(page: Ink, chance: Generator) -> Ink:
    """Add what shows through from the back, some dust, and sometimes a staple's fold over a corner mark."""
    page = page * (1 - np.float32(chance.uniform(0, 0.06)) * (1 - cv2.blur(np.roll(page[:, ::-1], 37, 0), (5, 5))))
    for x, y in chance.integers(0, page.shape[::-1], (25, 2)).tolist():
        cv2.circle(page, (x, y), int(chance.integers(0, 2)), (chance.uniform(0.1, 0.6),), -1)
    if chance.random() < 0.1:
        cv2.fillPoly(page, [np.array([(0, 0), (DPI, 0), (0, DPI)], np.int32)], (0.85,))
    return np.asarray(page, np.float32)


def _jpeg(page: Ink, quality: int) -> bytes:
    return cv2.imencode(
        ".jpg", cv2.addWeighted(page, 255, page, 0, 0, dtype=cv2.CV_8U), (cv2.IMWRITE_JPEG_QUALITY, quality)
    )[1].tobytes()


def copied(page: Ink, chance: Generator) -> bytes:
    """Return a JPEG at 150 or 200 dpi: skewed, scaled, perhaps upside down, and grey or else in black and white."""
    height, width = page.shape
    turn = chance.normal(0, 1.2) + 180 * (chance.random() < 0.3)
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), turn, chance.uniform(0.9, 1))
    matrix = matrix + np.outer(chance.uniform(-12, 12, 2), (0, 0, 1))
    moved = cv2.warpAffine(_handled(page, chance), matrix, (width, height), borderValue=(1,))
    moved = cv2.GaussianBlur(moved, (0, 0), chance.uniform(0.4, 0.9))
    if chance.random() < 0.2:
        return _jpeg((_noise(np.asarray(moved), 0.05, chance) > chance.uniform(0.68, 0.78)).astype(np.float32), 60)
    if chance.random() < 0.5:
        moved = cv2.resize(moved, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    black, white = chance.uniform(0, 0.3), chance.uniform(0.78, 1)
    grey = np.asarray(black + (white - black) * moved, np.float32)
    return _jpeg(_noise(grey, chance.uniform(0.005, 0.025), chance), int(chance.integers(45, 85)))


def photographed(page: Ink, chance: Generator) -> bytes:
    """Return a JPEG of a curled page on a desk: at an angle, any way up, unevenly lit and partly in shadow."""
    (height, width), shape = page.shape, (2400, 1800)
    down, across = np.indices(page.shape, np.float32)
    bends = (place + np.float32(5) * _swell(page.shape, 3, chance) for place in (across, down))
    curled = cv2.remap(_handled(page, chance), *bends, cv2.INTER_LINEAR, borderValue=(1,))  # type: ignore[call-overload]
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = (
        (corners - 0.5) * (width, height) * chance.uniform(0.78, 0.92) + (900, 1200) + chance.uniform(-90, 90, (4, 2))
    )
    matrix = cv2.getPerspectiveTransform((corners * (width, height)).astype(np.float32), seen.astype(np.float32))
    photo = cv2.warpPerspective(curled, matrix, shape[::-1], borderValue=(chance.uniform(0.15, 0.6),))
    shadow = np.clip(12 * _swell(shape, 3, chance) - 4, 0, 1) * np.float32(chance.uniform(0, 0.35))
    light = (0.78 + 0.14 * _swell(shape, 3, chance)) * (1 - shadow)
    lit = cv2.GaussianBlur((0.12 + 0.88 * photo) * light, (0, 0), chance.uniform(0.6, 1.2))
    turned = np.rot90(_noise(np.asarray(lit, np.float32), chance.uniform(0.005, 0.02), chance), int(chance.integers(4)))
    return _jpeg(turned, int(chance.integers(65, 90)))


def write_pdf(path: Path, jpegs: Iterable[bytes]) -> None:
    """Write pictures as a copier does: one on each page, 11 inches tall."""
    pictures = list(jpegs)
    with PDFIUM, pypdfium2.PdfDocument.new() as document:
        for jpeg in pictures:
            image = pypdfium2.PdfImage.new(document)
            image.load_jpeg(io.BytesIO(jpeg), inline=True)
            width, height = image.get_px_size()
            size = 792 * width / height, 792
            image.set_matrix(pypdfium2.PdfMatrix().scale(*size))
            page = document.new_page(*size)
            page.insert_obj(image)
            page.gen_content()
        document.save(path)
