"""A page for each student: their answers, what went wrong, and the worked solutions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from quizgen.files import safe_name
from quizgen.grading.pictures import Pages, data_uri, no_pages
from quizgen.grading.results import Grades, PartResult, StudentResult, amount, signed
from quizgen.grading.review import MAX_SHOWN
from quizgen.marking.marks import Unreadable
from quizgen.marking.programs import RunReport
from quizgen.marking.widgets import LETTERS, Editor, PickEach, Upload
from quizgen.prose.html import to_html
from quizgen.releases.labels import chosen_letters, is_picked, part_letter, right_letters, with_rows
from quizgen.releases.model import Release
from quizgen.templating import render
from quizgen.variants.model import Option, Part, Variant


@dataclass(frozen=True, slots=True)
class _ShownPart:
    letter: str
    part: Part
    result: PartResult
    options: list[tuple[str, Option, bool, bool]]
    """Each with its letter, whether it was chosen, and whether it is right."""
    report: RunReport | None

    @property
    def program(self) -> str:
        return self.result.answer if isinstance(self.part.widget, Editor) else ""

    @property
    def uploads(self) -> list[str]:
        """The names of the pages that were uploaded."""
        return [picture.page for picture in self.result.pictures] if isinstance(self.part.widget, Upload) else []

    @property
    def states_key(self) -> bool:
        """A picked option shows the key by its tag."""
        is_tagged = bool(self.options) and is_picked(self.part)
        return self.part.has_written_key and bool(self.part.rule.key) and not is_tagged

    @property
    def answer(self) -> str:
        """The answer as it was typed. A letter for each row is written as its key is, if it can be read."""
        typed = self.result.answer[:MAX_SHOWN]
        if isinstance(widget := self.part.widget, PickEach) and not self.result.mark.needs_review:
            with suppress(Unreadable):
                return widget.shown(widget.entries(self.part.rule.read(typed)))
        return self.part.rule.as_written(typed)


@dataclass(frozen=True, slots=True)
class _ShownQuestion:
    number: int
    variant: Variant
    parts: list[_ShownPart]
    is_open: bool
    """Some of its answers have not come in, so its keys and solution stay hidden."""


def _shown(release: Release, result: PartResult) -> _ShownPart:
    part, siblings = (
        with_rows(result.asked(release)),
        [sibling.id for sibling in release.variants[result.variant].parts],
    )
    chosen, right = chosen_letters(part, result.answer[:200]), right_letters(part)
    options = [(at, option, at in chosen, at in right) for at, option in zip(LETTERS, part.options, strict=False)]
    return _ShownPart(
        part_letter(siblings.index(result.part)) if len(siblings) > 1 else "",
        part,
        result,
        options,
        result.run_report(release),
    )


def _questions(release: Release, result: StudentResult) -> Iterator[_ShownQuestion]:
    for number, (_, of_question) in enumerate(groupby(result.parts, key=lambda part: part.question), 1):
        for variant, of_variant in groupby(of_question, key=lambda part: part.variant):
            parts = [_shown(release, part) for part in of_variant]
            is_open = any(shown.result.concern == "missing" and shown.result.score is None for shown in parts)
            yield _ShownQuestion(number, release.variants[variant], parts, is_open)


def feedback_page(
    release: Release,
    result: StudentResult,
    pages: Pages = no_pages,
    below: Callable[[PartResult], str] | None = None,
    *,
    for_staff: bool = False,
) -> str:
    """Return one self-contained page. It holds this student's variants, and nothing of anyone else.

    `below` gives the markup that goes under a part. With `for_staff`, a program's hidden cases are shown.
    """
    questions = list(_questions(release, result))
    values = {"title": release.title, "result": result, "questions": questions, "for_staff": for_staff}
    uploaded = {name for question in questions for part in question.parts for name in part.uploads}
    values["uploads"] = {name: data_uri(pages(name)) for name in uploaded - {page.image for page in result.pages}}
    own = [(page, source) for page in result.pages if (source := data_uri(pages(page.image)))]
    return render(
        "grading/feedback.html", **values, pages=own, prose=to_html, amount=amount, signed=signed, below=below
    )


def page_name(result: StudentResult) -> str:
    return f"feedback/{safe_name(result.student.id)}.html"


def mail_merge_rows(grades: Grades) -> Iterator[tuple[object, ...]]:
    yield "student", "name", "email", "score", "max_score", "status", "file"
    for result in grades.students:
        if result.parts:
            who = result.student.id, result.student.name, result.student.email
            yield *who, amount(result.score), amount(result.max_score), result.status, page_name(result)
