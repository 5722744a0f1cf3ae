"""The review of scanned answers, many at a glance: the workbench's page, and a page that works offline."""

from __future__ import annotations

from dataclasses import dataclass

from quizgen.grading.pictures import PIXELS_PER_POINT
from quizgen.grading.results import Grades, ReviewItem, amount
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import Grid, Numeric, Pick, PickEach
from quizgen.prose.html import to_html
from quizgen.releases.model import Release
from quizgen.templating import render
from quizgen.variants.model import Part, Variant

SCREENFUL = 12


@dataclass(frozen=True, slots=True)
class Card:
    item: ReviewItem
    variant: Variant | None = None
    part: Part | None = None
    """Both are None where the question is whose paper it is."""
    reading: str = ""
    """What is offered for confirming. It is empty if confirming it would decide nothing."""

    @property
    def pixels(self) -> int:
        """The width of its widest picture."""
        return PIXELS_PER_POINT * max(picture.width for picture in self.item.pictures)

    @property
    def is_read_by_machine(self) -> bool:
        return self.part is not None and isinstance(self.part.widget, (Pick, PickEach, Numeric, Grid))


def cards(release: Release, grades: Grades) -> list[Card]:
    """Return a card for each review item that has a picture. Like pictures are together, so the eye can run on."""
    results = {part.item: part for result in grades.students for part in result.parts if part.pictures}
    found = []
    for item in (item for item in grades.review if item.pictures):
        if (result := results.get(item.id)) is None:
            found.append(Card(item))
            continue
        part = result.asked(release)
        is_open = not result.is_confirmed and not mark_part(part.rule, result.answer).needs_review
        found.append(Card(item, release.variants[result.variant], part, result.answer if is_open else ""))
    return found


def offline_page(release: Release, grades: Grades, pages_at: str) -> str:
    """Return a page that shows the pictures in the folder `pages_at`, and saves its decisions as a review file."""
    values = {"prose": to_html, "amount": amount, "scale": PIXELS_PER_POINT, "screenful": SCREENFUL}
    return render("grading/review.html", title=release.title, cards=cards(release, grades), pages_at=pages_at, **values)
