"""Response files. Each kind is known by its header, so nobody has to say which one they hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.files import read_bytes
from quizgen.grading.names import ReleaseNames
from quizgen.grading.readers import canvas, gradescope, plain
from quizgen.grading.readers.rows import Reader
from quizgen.grading.records import Responses
from quizgen.releases.model import Release
from quizgen.releases.tables import MAX_TABLE_BYTES, parse_table

READERS: tuple[Reader, ...] = (
    plain.LONG,
    canvas.NEW_QUIZZES,
    canvas.CLASSIC,
    gradescope.BUBBLES,
    gradescope.ONLINE,
    gradescope.SCORES,
    plain.WIDE,
)
_EXPECTED = (
    'Responses need the columns "student,question,part,answer", or "student" and a column headed QUESTION:PART for '
    "each part. Canvas's Student Analysis and Gradescope's exports of one assignment work as they are."
)


def read_responses(release: Release, path: Path, paper: str = "") -> Responses:
    return parse_responses(release, read_bytes(path, MAX_TABLE_BYTES), str(path), paper)


def parse_responses(release: Release, data: bytes, name: str, paper: str = "") -> Responses:
    """Read a CSV or xlsx file. `paper` is the version that its students took, where its rows do not say."""

    def reader_for(headings: Sequence[str]) -> Reader | None:
        return next((reader for reader in READERS if reader.fits(headings, release)), None)

    table = parse_table(data, name, lambda headings: reader_for(headings) is not None, _EXPECTED)
    reader = reader_for(table.headings)
    assert reader is not None
    if not table.rows:
        raise QuizgenError("there are no rows below the header.", table.place(table.header))
    responses = reader.read(table, release)
    paper = paper and ReleaseNames(release).papers.find(paper)
    return replace(
        responses, submissions=tuple(replace(one, paper=one.paper or paper) for one in responses.submissions)
    )
