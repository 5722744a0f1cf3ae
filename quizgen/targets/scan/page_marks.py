"""What a page carries for the machine: four corner marks, and its code twice. Lengths are points from the top left."""

from __future__ import annotations

import base64
import hashlib
import re
from typing import NamedTuple

from quizgen.releases.model import Release
from quizgen.targets.paper.layout import PAGE_SIZES

MARK_SIDE, CODE_SIDE = 24, 42
_EDGE, _GAP = 24, 12
PATTERNS = (0xB532, 0x0F9A, 0x332D, 0x9946, 0x549E, 0x79CD, 0x9E2E, 0xC4F2)
"""The first markers of ArUco's 4×4 dictionary, row by row with 1 for white. Each paper size has four of its own."""
_CODE = re.compile(r"QG([A-Z2-7]{5})([A-Z2-7]{8})([0-9]{1,4})")


class Code(NamedTuple):
    release: str
    printing: str
    """Stands for the paper, and for where its boxes were when it was printed."""
    page: int

    def __str__(self) -> str:
        return f"QG{self.release}{self.printing}{self.page}"


def parse_code(text: str) -> Code | None:
    found = _CODE.fullmatch(text)
    return Code(found[1], found[2], int(found[3])) if found else None


def short_digest(text: str, length: int) -> str:
    return base64.b32encode(hashlib.blake2b(text.encode()).digest()).decode()[:length]


def release_tag(release: Release) -> str:
    """Tell releases apart by their names and questions. Neither is secret, and neither ever changes."""
    return short_digest(repr((release.name, [slot.id for slot in release.slots])), 5)


def corner_marks(size: str) -> dict[int, tuple[int, int]]:
    """Return each mark's top left corner, by its number in `PATTERNS`."""
    right, bottom = (side - _EDGE - MARK_SIDE for side in PAGE_SIZES[size])
    places = (_EDGE, _EDGE), (right, _EDGE), (right, bottom), (_EDGE, bottom)
    return dict(enumerate(places, 4 * list(PAGE_SIZES).index(size)))


def code_places(size: str) -> list[tuple[int, int]]:
    """The two copies are in opposite corners, so a staple, a thumb or a tear leaves one."""
    (width, height), inset = PAGE_SIZES[size], _EDGE + MARK_SIDE + _GAP
    return [(width - inset - CODE_SIDE, _EDGE - 2), (inset, height - _EDGE + 2 - CODE_SIDE)]
