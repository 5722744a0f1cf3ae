"""Every format that can be imported. Each has a module here, and a line in `FORMATS`."""

from __future__ import annotations

from quizgen.errors import Place, QuizgenError
from quizgen.importers.canvas import CANVAS
from quizgen.importers.gift import GIFT
from quizgen.importers.latex_exam import LATEX_EXAM
from quizgen.importers.model import Format, Source
from quizgen.importers.moodle import MOODLE
from quizgen.importers.packages import Package

FORMATS: tuple[Format, ...] = (CANVAS, MOODLE, GIFT, LATEX_EXAM)


def format_list() -> str:
    """Name the formats, for help texts and errors."""
    *others, last = (entry.title for entry in FORMATS)
    return f"{', '.join(others)} and {last}"


def find_sources(package: Package) -> list[Source]:
    sources = [source for entry in FORMATS for source in entry.find(package)]
    if not any(source.item_count for source in sources):
        is_single = len(package.names) == 1
        place = package.place(package.names[0]) if is_single else Place(package.prefix.rstrip("/") or "the files")
        if any(root.tag in ("assessmentItem", "qti-assessment-item") for root in package.xml_documents.values()):
            raise QuizgenError("this is QTI 2 or 3. quizgen reads QTI 1.2, which Canvas exports.", place)
        raise QuizgenError(f"no questions were found. quizgen reads {format_list()}.", place)
    return sources
