"""The pages of PDFs and image files, as grey pictures, one at a time."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image

from quizgen.errors import QuizgenError
from quizgen.targets.paper.merge_pdf import PDFIUM

Grey = NDArray[np.uint8]
MAX_PIXELS = 64_000_000
MAX_PAGES = 20_000
_LONGEST_SIDE = 2200
_FORMATS = ("JPEG", "PNG", "TIFF")
_DAMAGED = "it is damaged, or is not a PDF, JPEG, PNG or TIFF file"
_TOO_LARGE = f"its picture is larger than the limit of {MAX_PIXELS // 10**6} megapixels. Scan at 200 or 300 dpi"
# Decoded at once on every core, a few large pictures would take gigabytes.
_LARGE_PIXELS, _ONE_LARGE_PICTURE = 16_000_000, threading.Lock()
# Pillow's own limit is above ours, which has a message of its own.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class Source(NamedTuple):
    """One page of a file."""

    path: Path
    name: str
    """The file as messages call it."""
    position: int
    pages: int
    is_pdf: bool

    def __str__(self) -> str:
        return f"{self.name}, page {self.position + 1}" if self.pages > 1 else self.name


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise QuizgenError(_TOO_LARGE) from None
    except pypdfium2.PdfiumError as error:
        raise QuizgenError("it needs a password" if "password" in str(error) else _DAMAGED) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        reason = error.strerror if isinstance(error, OSError) else None
        raise QuizgenError(f"it cannot be read: {reason}" if reason else _DAMAGED) from None


def sources_in(path: Path, name: str) -> list[Source]:
    with _plain_errors():
        with path.open("rb") as file:
            is_pdf = b"%PDF-" in file.read(1024)
        if is_pdf:
            with PDFIUM, pypdfium2.PdfDocument(path) as document:
                count = len(document)
        else:
            with Image.open(path, formats=_FORMATS) as image:
                # A phone's JPEG may hold further frames, which are previews and depth maps.
                count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MAX_PAGES:
        raise QuizgenError(f"it has more than the limit of {MAX_PAGES:,} pages")
    return [Source(path, name, position, count, is_pdf) for position in range(count)]


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise QuizgenError(_TOO_LARGE)


def _rendered(source: Source) -> Grey:
    # An open document keeps every picture that it has decoded, so each page opens it anew.
    with PDFIUM, pypdfium2.PdfDocument(source.path) as document:
        page = document[source.position]
        for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            _check_size(*picture.get_px_size())
        bitmap = page.render(_LONGEST_SIDE / max(page.get_size()), grayscale=True)
        grey = np.array(bitmap.to_numpy(), np.uint8).reshape(bitmap.height, bitmap.width)
        bitmap.close()
        return grey


def _shrunk(image: Image.Image) -> Grey:
    if image.mode.startswith("I"):
        grey = (np.asarray(image) >> 8).astype(np.uint8)
    else:
        grey = np.asarray(image.convert("L"))
    factor = _LONGEST_SIDE / max(grey.shape)
    if factor > 0.8:
        return grey
    size = [max(1, round(side * factor)) for side in grey.shape[::-1]]
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)


def _decoded(source: Source) -> Grey:
    with Image.open(source.path, formats=_FORMATS) as image:
        image.seek(source.position)
        _check_size(*image.size)
        image.draft("L", (_LONGEST_SIDE * 2 // 3,) * 2)
        if image.width * image.height < _LARGE_PIXELS:
            return _shrunk(image)
        with _ONE_LARGE_PICTURE:
            return _shrunk(image)


def load(source: Source) -> Grey:
    with _plain_errors():
        return _rendered(source) if source.is_pdf else _decoded(source)
