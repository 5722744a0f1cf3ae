"""The pages of PDFs and image files, as grey pictures, one at a time."""

from __future__ import annotations

import io
import shutil
import threading
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image

from quizgen.errors import QuizgenError
from quizgen.scanning import is_visible
from quizgen.targets.paper.merge_pdf import PDFIUM

Grey = NDArray[np.uint8]
MAX_PIXELS = 64_000_000
MAX_PAGES = 20_000
MAX_UNPACKED_BYTES = 4_000_000_000
_LONGEST_SIDE, _LEAST_SIDE = 2000, 1600
"""The longer side of a rendered page, and the least to which that of a picture is reduced."""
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


def unpack(path: Path, name: str, scratch: Path) -> list[tuple[Path, str]]:
    """Return the files in a zip, each with its name for messages. Other files are returned as they are."""
    with _plain_errors(), path.open("rb") as file:
        if file.read(4) != b"PK\x03\x04":
            return [(path, name)]
    folder, files = Path(mkdtemp(dir=scratch)), []
    try:
        with zipfile.ZipFile(path) as archive:
            members = [entry for entry in archive.infolist() if not entry.is_dir()]
            if len(members) > MAX_PAGES or sum(entry.file_size for entry in members) > MAX_UNPACKED_BYTES:
                limits = f"{MAX_PAGES:,} files or {MAX_UNPACKED_BYTES // 10**9} GB"
                raise QuizgenError(f"the zip holds more than the limit of {limits}")
            for number, member in enumerate(members):
                # Python bounds what it unpacks at a time for these two methods alone.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise QuizgenError("the zip uses a rare compression. Unpack it, and give the folder")
                if is_visible(PurePosixPath(member.filename)):
                    with archive.open(member) as packed, (folder / str(number)).open("wb") as unpacked:
                        shutil.copyfileobj(packed, unpacked)
                    files.append((folder / str(number), f"{name}/{member.filename}"))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise QuizgenError("the zip is damaged, or has a password") from None
    return files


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


def _only_jpeg(page: pypdfium2.PdfPage) -> bytes:
    """Return the JPEG file that is all of a copier's page. Decoding it is five times as fast as rendering the page."""
    objects = list(islice(page.get_objects(), 2))
    if (
        len(objects) != 1
        or not isinstance(objects[0], pypdfium2.PdfImage)
        or pypdfium2.raw.FPDFPage_GetAnnotCount(page)
    ):
        return b""
    a, b, c, d, *_ = objects[0].get_matrix().get()
    is_mirrored = a * d < b * c
    return b"" if is_mirrored or objects[0].get_filters() != ["DCTDecode"] else bytes(objects[0].get_data())


def _from_pdf(source: Source) -> Grey:
    # An open document keeps every picture that it has decoded, so each page opens it anew.
    with PDFIUM, pypdfium2.PdfDocument(source.path) as document:
        page = document[source.position]
        for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            _check_size(*picture.get_px_size())
        if not (jpeg := _only_jpeg(page)):
            bitmap = page.render(_LONGEST_SIDE / max(page.get_size()), grayscale=True)
            grey = np.array(bitmap.to_numpy(), np.uint8).reshape(bitmap.height, bitmap.width)
            bitmap.close()
            return grey
    return _decoded(io.BytesIO(jpeg), 0)


def shrunk(grey: Grey, times: int) -> Grey:
    """Average squares of pixels. That is fast only where they divide the picture, so a last few rows are dropped."""
    if not 1 < times <= min(grey.shape):
        return grey
    height, width = (side // times for side in grey.shape)
    whole = grey[: height * times, : width * times]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _grey(image: Image.Image) -> Grey:
    is_deep = image.mode.startswith("I")
    grey = (np.asarray(image) >> 8).astype(np.uint8) if is_deep else np.asarray(image.convert("L"))
    return shrunk(grey, max(grey.shape) // _LEAST_SIDE)


def _decoded(file: Path | io.BytesIO, frame: int) -> Grey:
    with Image.open(file, formats=_FORMATS) as image:
        image.seek(frame)
        _check_size(*image.size)
        image.draft("L", (_LEAST_SIDE * 3 // 4,) * 2)
        with _ONE_LARGE_PICTURE if image.width * image.height > _LARGE_PIXELS else nullcontext():
            return _grey(image)


def is_black_and_white(source: Source) -> bool:
    """Say whether a page was scanned without greys, which can drop light pencil altogether."""
    with _plain_errors():
        if not source.is_pdf:
            with Image.open(source.path, formats=_FORMATS) as image:
                image.seek(source.position)
                return image.mode == "1"
        with PDFIUM, pypdfium2.PdfDocument(source.path) as document:
            pictures = document[source.position].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            return {picture.get_metadata().bits_per_pixel for picture in pictures} == {1}


def load(source: Source) -> Grey:
    with _plain_errors():
        return _from_pdf(source) if source.is_pdf else _decoded(source.path, source.position)
