"""From a picture of a page, however it lies, to the page as it was printed, evenly lit."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from quizgen.grading.pictures import PIXELS_PER_POINT
from quizgen.scanning.classifier import Ink, quantile
from quizgen.scanning.files import Grey, shrunk
from quizgen.targets.paper.layout import PAGE_SIZES
from quizgen.targets.scan.page_marks import CODE_SIDE, MARK_SIDE, Code, code_places, corner_marks, parse_code
from quizgen.targets.scan.printings import Box

SCALE = PIXELS_PER_POINT
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * MARK_SIDE
_SEARCH_SIDE = 1000
_LEAST_MARKS = 3
_MOST_MISFIT = 6 * SCALE
_FLAT_MISFIT = 0.5 * SCALE
_BLANK_SHARE = 0.002


class Page(NamedTuple):
    size: str
    ink: Ink
    code: Code | None


def crop(ink: Ink, box: Box) -> Ink:
    """Return a box's pixels. Its corner need not be on a whole pixel."""
    size = round(box.width * SCALE), round(box.height * SCALE)
    centre = box.x * SCALE + (size[0] - 1) / 2, box.y * SCALE + (size[1] - 1) / 2
    return np.asarray(cv2.getRectSubPix(ink, size, centre), np.float32)


def _marks(grey: Grey, times: int) -> list[tuple[int, Ink]]:
    """Return each corner mark's number and its four corners, looked for in a picture so many times smaller."""
    settings, small = cv2.aruco.DetectorParameters(), shrunk(grey, times)
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = max(3, max(small.shape) // 50 | 1)
    settings.minMarkerPerimeterRate, settings.minDistanceToBorder = 0.04, 1
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), settings)
    corners, numbers, _ = detector.detectMarkers(small)
    pairs = zip(np.ravel(numbers), corners, strict=True) if len(corners) else ()
    return [(int(number), np.asarray((found.reshape(4, 2) + 0.5) * times - 0.5, np.float32)) for number, found in pairs]


def _transform(marks: list[tuple[int, Ink]], size: str) -> tuple[int, NDArray[np.float64]] | None:
    """Return how many marks agree on a map from the picture to the page, and the map. Others are a neighbour's."""
    places = corner_marks(size)
    own = [(number, corners) for number, corners in marks if number in places]
    if len({number for number, _ in own}) < _LEAST_MARKS:
        return None
    seen = np.concatenate([corners for _, corners in own])
    printed = np.concatenate([(_SQUARE + places[number]) * SCALE - 0.5 for number, _ in own]).astype(np.float32)
    matrix, fits = cv2.findHomography(seen, printed, cv2.RANSAC, _MOST_MISFIT)
    if matrix is None or (count := int((fits.reshape(-1, 4).sum(axis=1) >= 3).sum())) < _LEAST_MARKS:
        return None
    # Three marks fix a perspective poorly, and a copier's page has none.
    points = np.column_stack([seen, np.ones(len(seen))])
    flat = np.linalg.lstsq(points, printed, rcond=None)[0]
    is_flat = count == _LEAST_MARKS and np.abs(points @ flat - printed).mean() < _FLAT_MISFIT
    return count, np.asarray(np.vstack([flat.T, (0, 0, 1)]) if is_flat else matrix, np.float64)


def _as_ink(grey: Grey) -> Ink:
    """Divide by the paper's own brightness, which takes away shadows and a grey ground."""
    small = shrunk(grey, 4)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((17, 17), np.uint8)), (3, 3))
    ink = 1 - cv2.divide(grey, cv2.resize(np.maximum(paper, 1), grey.shape[::-1]), dtype=cv2.CV_32F)
    ink -= np.median(ink[::12, ::12])
    return np.asarray(ink, np.float32)


def _code(ink: Ink, size: str) -> Code | None:
    for blur in (0, 1.5):
        for x, y in code_places(size):
            patch = cv2.resize(crop(ink, Box(x, y, CODE_SIDE, CODE_SIDE).grown(10, 10)), None, fx=2, fy=2)
            patch = cv2.GaussianBlur(patch, (0, 0), blur) if blur else patch
            grey = (255 - 255 * patch.clip(0, 1)).astype(np.uint8)
            for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
                found = zxingcpp.read_barcode(grey, binarizer=binarizer)
                if found and (code := parse_code(found.text)):
                    return code
    return None


def straightened(grey: Grey) -> Page | None:
    """Return the page in a picture, or None if fewer than three of its corner marks show."""
    best: tuple[int, NDArray[np.float64], str] | None = None
    for times in dict.fromkeys((max(1, round(max(grey.shape) / _SEARCH_SIDE)), 1)):
        marks = _marks(grey, times)
        for size in PAGE_SIZES:
            if (found := _transform(marks, size)) and (best is None or found[0] >= best[0]):
                best = (*found, size)
        if best and best[0] > _LEAST_MARKS:
            break
    if best is None:
        return None
    _, matrix, size = best
    pixels = [side * SCALE for side in PAGE_SIZES[size]]
    ink = _as_ink(np.asarray(cv2.warpPerspective(grey, matrix, pixels, borderValue=(255,)), np.uint8))
    # The marks were printed black, so they show how much contrast the copy has.
    squares = [crop(ink, Box(x, y, MARK_SIDE, MARK_SIDE)) for x, y in corner_marks(size).values()]
    ink /= max(0.2, float(np.median([quantile(square, 0.7) for square in squares])))
    return Page(size, ink, _code(ink, size))


def is_blank(grey: Grey) -> bool:
    if min(grey.shape) < 100:
        return False
    height, width = grey.shape
    middle = _as_ink(grey[height // 20 : -height // 20, width // 20 : -width // 20])
    return float((middle > 0.3).mean()) < _BLANK_SHARE


def as_jpeg(ink: Ink) -> bytes:
    # The lightest grey goes too: it is the copier's grain, and would double the file.
    grey = cv2.addWeighted(ink, -265, ink, 0, 265, dtype=cv2.CV_8U)
    return cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, 55))[1].tobytes()
