"""Pictures that quizgen did not draw: an author's file, or a plug-in's."""

from __future__ import annotations

import base64
from typing import Literal
from xml.parsers import expat

from quizgen.prose.figures import Figure

MAX_IMAGE_BYTES = 2_000_000


def image_format(data: bytes) -> Literal["svg", "png", "jpg"] | None:
    if data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")):
        return "png" if data[1:4] == b"PNG" else "jpg"
    tags: list[str] = []
    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler = lambda tag, _: tags.append(tag)
    try:
        parser.Parse(data, True)
    except expat.ExpatError:
        return None
    return "svg" if tags[0].rpartition(":")[2] == "svg" else None


def figure(picture: str | bytes, alt: str) -> Figure:
    """Return a figure for a solver to give back, from SVG text or from the bytes of an SVG, PNG or JPEG file."""
    data = picture.encode() if isinstance(picture, str) else picture
    if not alt.strip():
        raise ValueError("a figure needs alt text")
    if len(data) > MAX_IMAGE_BYTES or (kind := image_format(data)) is None:
        raise ValueError(f"a figure must be an SVG, PNG or JPEG picture of at most {MAX_IMAGE_BYTES:,} bytes")
    return Figure(alt, kind, data.decode() if kind == "svg" else base64.b64encode(data).decode())
