"""The fields of `course.yaml`, as they are written."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from quizgen.authoring.fields import Fields, Words

MAX_ASSIGNMENTS = 500
MAX_TRIES = 100
MAX_MINUTES = 100_000
Days = Annotated[int, Field(ge=0, le=366)]


class LatePolicyFields(Fields):
    days: Days = 0
    """Each student's free late days for the term."""
    most: Days | None = None
    """The most free days on one assignment. By default all of them."""
    credit: Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(max_length=366)] = []
    """The share earned on each day after the free ones, such as [0.75, 0.5]. Later work earns nothing."""


class CategoryFields(Fields):
    weight: Annotated[float, Field(ge=0, le=100)] | None = None
    """In percent. Give every category one, or none to add up points."""
    drop_lowest: Annotated[int, Field(ge=0)] = 0
    """How many assignments each student's result leaves out."""
    bonus: bool = False
    """Lets its weight take the sum past 100."""


class AssignmentFields(Fields):
    use: str = ""
    """An exam or poll file, by its path from the course folder or its shipped id."""
    scores: str = ""
    """A table of work that was marked elsewhere, with the columns student, score and optionally submitted."""
    column: str = ""
    """With `scores`, the assignment's heading in an export that holds several."""
    title: str = ""
    """By default the exam file's title, or the assignment's name."""
    points: Annotated[float, Field(ge=0, le=1_000_000)] | None = None
    """Needed with `scores`. With `use`, it scales the exam's points."""
    category: str = ""
    opens: str | None = None
    due: str | None = None
    """Later work is late, and follows the course's `late` policy."""
    closes: str | None = None
    """Nothing is taken after this."""
    minutes: Annotated[int, Field(gt=0, le=MAX_MINUTES)] | None = None
    tries: Annotated[int, Field(ge=1, le=MAX_TRIES)] | None = None
    """Makes it homework: each question can be checked this many times."""
    free_retries: bool = False
    """Lets a part with options earn full credit after wrong tries."""
    practice: bool = False
    """Lets the study page use its questions before it is over."""
    to: Words = []
    """The targets to build it for, such as [scan] or [slides]."""
    versions: Annotated[int, Field(ge=0)] = 0
    """Makes this many papers for the class to share, in place of one for each student."""
    spares: Annotated[int, Field(ge=0)] = 0


class CourseFields(Fields):
    format: int = 1
    title: str
    timezone: str = ""
    """Such as America/New_York."""
    roster: str = "roster.csv"
    late: LatePolicyFields = LatePolicyFields()
    categories: Annotated[dict[str, CategoryFields], Field(max_length=100)] = {}
    assignments: Annotated[dict[str, AssignmentFields], Field(max_length=MAX_ASSIGNMENTS)] = {}
    letters: dict[str, Annotated[float, Field(ge=0, le=1000)]] = {}
    """The lowest percentage of each letter. By default Canvas's, from A at 94."""
