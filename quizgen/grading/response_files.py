"""Response files. Each kind is known by its header, so nobody has to say which one they hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from quizgen.errors import QuizgenError
from quizgen.grading.names import ReleaseNames
from quizgen.grading.readers import SUBMITTED, Reader
from quizgen.grading.records import Responses
from quizgen.releases.model import Release
from quizgen.tables.reading import parse_table

_EXPECTED = (
    'Responses need the columns "student,question,part,answer", or "student" and a column headed QUESTION:PART for '
    'each part. Scores need "student,question,part,score". '
    "A platform's own report of one quiz works as it is."
)


def parse_responses(readers: Sequence[Reader], release: Release, data: bytes, name: str, paper: str = "") -> Responses:
    """Read a CSV or xlsx file. `paper` is the version that its students took, where its rows do not say."""

    def reader_for(headings: Sequence[str]) -> Reader | None:
        return next((reader for reader in readers if reader.fits(headings, release)), None)

    table = parse_table(data, name, lambda headings: reader_for(headings) is not None, _EXPECTED)
    reader = reader_for(table.headings)
    assert reader is not None
    if not table.rows:
        raise QuizgenError("there are no rows below the header.", table.place(table.header))
    responses = reader.read(table, release)
    paper = paper and ReleaseNames(release).papers.find(paper)
    column = next((table.headings.index(name) for name in SUBMITTED if name in table.headings), None)
    times: dict[int | None, str] = {} if column is None else {row.line: row[column] for row in table.rows}
    submissions = (
        replace(row, paper=row.paper or paper, submitted=row.submitted or times.get(row.line, ""))
        for row in responses.submissions
    )
    return replace(responses, submissions=tuple(submissions))
