"""An uploaded photo or PDF as plain JPEG pages. Only these are kept and shown, so no upload can run in a browser."""

from __future__ import annotations

import hashlib
import io
from importlib.util import find_spec
from typing import TYPE_CHECKING

import pypdfium2

from quizgen.errors import QuizgenError
from quizgen.grading.pictures import PIXELS_PER_POINT
from quizgen.grading.records import Picture
from quizgen.scanning import HOW_TO_INSTALL
from quizgen.targets.paper.merge_pdf import PDFIUM

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".pdf")
MAX_UPLOAD_BYTES = 20_000_000
MAX_UPLOAD_PAGES = 10
MAX_PIXELS = 64_000_000
WHAT_IS_TAKEN = f"JPEG, PNG, WebP or PDF files of at most {MAX_UPLOAD_BYTES // 10**6} MB and {MAX_UPLOAD_PAGES} pages"
_LONGEST_SIDE = 1800


def _pdf_pages(name: str, data: bytes) -> list[Image]:
    with PDFIUM, pypdfium2.PdfDocument(data) as document:
        if len(document) > MAX_UPLOAD_PAGES:
            raise QuizgenError(f"{name} has {len(document):,} pages, and the limit is {MAX_UPLOAD_PAGES}.")
        pages = []
        for page in document:
            for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                _check_size(name, *picture.get_px_size())
            bitmap = page.render(_LONGEST_SIDE / max(page.get_size()))
            pages.append(bitmap.to_pil().convert("RGB"))
            bitmap.close()
    return pages


def _check_size(name: str, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise QuizgenError(f"{name} has a picture of more than the limit of {MAX_PIXELS // 10**6} megapixels.")


def _photo(name: str, data: bytes) -> Image:
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as image:
        _check_size(name, *image.size)
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        # A phone stores its photo sideways, with a note of which way is up.
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    # A plot is often drawn in black on nothing.
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")


def upload_pages(name: str, data: bytes) -> list[tuple[Picture, bytes]]:
    """Return each page's picture with its JPEG file, or say why the file is refused."""
    if not find_spec("PIL"):
        raise QuizgenError(f"Uploads need the scan extra. {HOW_TO_INSTALL}")
    from PIL.Image import DecompressionBombError

    if len(data) > MAX_UPLOAD_BYTES:
        raise QuizgenError(f"{name} is larger than the limit of {MAX_UPLOAD_BYTES // 10**6} MB.")
    try:
        images = _pdf_pages(name, data) if data.startswith(b"%PDF-") else [_photo(name, data)]
    except (OSError, ValueError, SyntaxError, EOFError, DecompressionBombError, pypdfium2.PdfiumError):
        raise QuizgenError(f"{name} is damaged, or is of another type. Hand in {WHAT_IS_TAKEN}.") from None
    pages = []
    for image in images:
        image.info.clear()
        image.save(buffer := io.BytesIO(), "JPEG", quality=80)
        page = f"{hashlib.blake2b(buffer.getvalue(), digest_size=10).hexdigest()}.jpg"
        width, height = (max(1, side // PIXELS_PER_POINT) for side in image.size)
        pages.append((Picture(page, 0, 0, width, height), buffer.getvalue()))
    return pages
