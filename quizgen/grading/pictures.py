"""Pictures of scanned answers. A page's picture is kept once, and an answer records its place on it."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable

from quizgen.errors import QuizgenError
from quizgen.grading.records import Picture

PIXELS_PER_POINT = 2
Pages = Callable[[str], bytes]
"""Returns the JPEG file of a scanned page by its name, or nothing if it has been deleted."""


def no_pages(_name: str) -> bytes:
    return b""


def data_uri(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" if jpeg else ""


def picture_uri(picture: Picture, pages: Pages) -> str:
    """Return a picture, cut from its page, as the `src` of an image. It is empty if the page has been deleted."""
    try:
        from PIL import Image
    except ImportError:
        raise QuizgenError("Showing scans needs the scan extra. Run: pip install 'quizgen-ml[scan]'") from None
    if not (page := pages(picture.page)):
        return ""
    left, top, width, height = (
        PIXELS_PER_POINT * length for length in (picture.x, picture.y, picture.width, picture.height)
    )
    buffer = io.BytesIO()
    Image.open(io.BytesIO(page)).crop((left, top, left + width, top + height)).save(buffer, "JPEG", quality=80)
    return data_uri(buffer.getvalue())
