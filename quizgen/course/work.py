"""What the gradebook needs to know of a student's work: a few plain values, which hold no due time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quizgen.grading.results import Grades, StudentResult
from quizgen.marking.stored_rules import Json
from quizgen.releases.model import Release
from quizgen.targets.canvas.gradebook import gradebook_points

Gains = tuple[tuple[float | None, float], ...]


class Work(NamedTuple):
    """One student's work on one assignment. As JSON it is a list, and `work_from_json` reads that back."""

    status: Literal["marked", "waiting", "excused", "ungraded"] = "marked"
    """"waiting" needs a person. "ungraded" is an empty cell in a table of scores."""
    max_score: float = 0.0
    gains: Gains = ()
    """Each hand-in's time, and the points by which it raised the best scores of the parts. None means on time."""
    adjustment: float = 0.0
    """Adjustments and the curve, which lateness does not touch."""
    waiting_at: float | None = None
    """When the last answer that waits for a person was handed in."""
    is_by_checks: bool = False
    """Whether it is homework that is checked question by question, and so may still be under way."""


def work_from_json(stored: Sequence[Json]) -> Work:
    status, max_score, gains, *rest = stored
    return Work(status, max_score, tuple([(time, points) for time, points in gains]), *rest)


@dataclass(frozen=True, slots=True)
class Results:
    """The class's work on one assignment. A student who handed in nothing has no entry."""

    points: float
    work: Mapping[str, Work] = field(default_factory=dict)
    missing: Literal["ungraded", "zero_when_late", "zero"] = "zero_when_late"
    """What no entry means: that nothing has been collected yet, a zero once it is too late, or a zero now."""
    polls: int = 0
    """For a lecture, how many of its polls were held."""
    free_polls: int = 0
    """What its poll file forgives in a term."""


def gains_of(histories: Iterable[Iterable[tuple[float | None, float]]]) -> Gains:
    """Return the gains of parts, given each part's scores in the order in which they were handed in."""
    gains: dict[float | None, float] = defaultdict(float)
    for history in histories:
        best = 0.0
        for time, score in history:
            if score > best:
                gains[time] += score - best
                best = score
    return tuple(sorted(gains.items(), key=lambda gain: gain[0] or 0))


def work_of(result: StudentResult) -> Work | None:
    """Return a graded student's work, or None if they handed in nothing."""
    if result.status in ("absent", "excused"):
        return Work("excused") if result.status == "excused" else None
    waiting = [part.handed_in for part in result.parts if part.score is None]
    return Work(
        "waiting" if waiting else "marked",
        result.max_score,
        gains_of(part.history for part in result.parts),
        sum(shift.points for shift in result.shifts),
        max(filter(None, waiting), default=None),
        result.is_by_checks,
    )


def results_of(release: Release, grades: Grades, *, is_collected: bool) -> Results:
    """`is_collected` is false until the class's answers have come in, as for a paper exam that is not yet scanned."""
    work = {result.student.id: own for result in grades.students if (own := work_of(result))}
    if any(not item.question for item in grades.review):
        # Answers under an unknown id may be those of anyone who seems absent.
        work = dict.fromkeys((result.student.id for result in grades.students), Work("waiting", release.points)) | work
    return Results(gradebook_points(release, grades), work, "zero_when_late" if is_collected else "ungraded")
