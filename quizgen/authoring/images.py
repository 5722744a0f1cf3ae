"""The image files that a question's prose names."""

from __future__ import annotations

import base64
import os
import re
from pathlib import Path

from quizgen.authoring.documents import Document
from quizgen.errors import Place, QuizgenError
from quizgen.figures.pictures import MAX_IMAGE_BYTES, image_format
from quizgen.files import read_bytes

IMAGE = re.compile(r"!\[(?P<alt>[^\]]{0,2000})\]\((?P<name>[^)\n]{1,300})\)")
_FORMATS = {".svg": "svg", ".png": "png", ".jpg": "jpg", ".jpeg": "jpg"}


def image_problem(name: str, data: bytes) -> str:
    """Say what is wrong with an image file's content, or nothing."""
    suffix = Path(name).suffix.lower()
    is_sound = image_format(data) == _FORMATS[suffix]
    return "" if is_sound else f"is damaged, or is not in {suffix[1:].upper()} format. Export it again"


def read_images(document: Document, folder: Path) -> dict[str, str]:
    """Return each image in base 64, by the name that the prose uses."""
    images: dict[str, str] = {}
    for match in IMAGE.finditer(document.text):
        name, path = match["name"], folder / match["name"]
        problem, suffix = "", path.suffix.lower()
        if not match["alt"].strip():
            problem = "needs alt text between the square brackets"
        elif suffix not in _FORMATS:
            problem = "must be a PNG, JPEG or SVG file"
        # Path.is_file raises on a name that is too long.
        elif not os.path.isfile(path) or not path.resolve().is_relative_to(folder.resolve()):  # noqa: PTH113
            problem = "is not in the question's folder"
        elif name not in images:
            data = read_bytes(path, MAX_IMAGE_BYTES)
            images[name] = base64.b64encode(data).decode()
            problem = image_problem(name, data)
        if problem:
            line = document.text.count("\n", 0, match.start()) + 1
            raise QuizgenError(f'the image "{name}" {problem}.', Place(document.name, line))
    return images
