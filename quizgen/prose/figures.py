"""Pictures in prose."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal

from quizgen.expressions.values import Structure

_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg"}


@dataclass(frozen=True, slots=True)
class Figure(Structure):
    """A picture. Prose shows it as `![alt](figure:NAME)`, where NAME is its key in the variant's `figures`."""

    alt: str
    format: Literal["svg", "png", "jpg"]
    data: str
    """The SVG itself, or the image file in base 64."""
    plane: tuple[float, ...] = field(default=(), compare=False)
    """For a plot of the plane, the coordinates at its left, right, bottom and top edges."""

    @property
    def content(self) -> bytes:
        return self.data.encode() if self.format == "svg" else base64.b64decode(self.data)

    @property
    def data_uri(self) -> str:
        encoded = base64.b64encode(self.content).decode() if self.format == "svg" else self.data
        return f"data:{_MEDIA_TYPES[self.format]};base64,{encoded}"

    @property
    def digest(self) -> str:
        """A file name's stem that only equal pictures share."""
        return hashlib.blake2b(self.data.encode(), digest_size=8).hexdigest()


Figures = Mapping[str, Figure]
NO_FIGURES: Figures = MappingProxyType({})
