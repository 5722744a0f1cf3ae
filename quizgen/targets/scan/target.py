"""Paper that grades itself, as a target."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.errors import QuizgenError
from quizgen.grading.readers import Reader
from quizgen.grading.records import Responses
from quizgen.releases.model import Release
from quizgen.tables.reading import Table
from quizgen.targets.base import Target
from quizgen.targets.paper import exam_day
from quizgen.targets.scan import papers


def _is_boxes_file(headings: Sequence[str], _release: Release) -> bool:
    return {"paper", "page", "box", "x", "y"} <= set(headings)


def _refuse(table: Table, _release: Release) -> Responses:
    message = "this file says where the boxes are, and holds no answers. Scan the papers."
    raise QuizgenError(message, table.place(table.header), command_hint='"quizgen scan" reads them.')


PAGES = Reader("scan", _is_boxes_file, _refuse, is_whole_attempt=True)
"""Its answers come from `quizgen.scanning`, and never from a table."""
SCAN = Target("scan", "Paper to scan", (papers.write, exam_day.write), papers.freeze_layout, (PAGES,))
