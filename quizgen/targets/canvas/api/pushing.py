"""Importing a release into a course as an unpublished quiz, and checking that it arrived whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.files import safe_name
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.post_policy import hide_provisional_grades
from quizgen.targets.canvas.api.quizzes import Placed, classic_quizzes, markers
from quizgen.targets.canvas.api.replies import Done, Migration, MigrationIssue, Upload
from quizgen.targets.canvas.api.versions import versions_of
from quizgen.targets.canvas.groups import groups_of, quiz_ident
from quizgen.targets.canvas.package import qti_zip

_SETTING_NAMES = {
    "unlock_at": "opening time",
    "due_at": "due date",
    "lock_at": "closing time",
    "time_limit": "time limit",
}


class Pushed(NamedTuple):
    placed: Placed
    is_new: bool
    notes: list[str]


def refuse_unbuilt(release: Release) -> None:
    if not {"canvas", "canvas-new"} & set(release.targets):
        raise QuizgenError(
            'this release is not built for Canvas. Build it again with "--to canvas", and read the notes.'
        )


def refuse_unfit(course: Course, release: Release, before: Iterable[Placed]) -> None:
    for placed in before:
        if placed.quiz.published:
            raise QuizgenError(
                f"{placed.page(course)} is published, and an import would change it under the students. Unpublish "
                "it first, or add --time-only to set extra time alone."
            )
        # Canvas overwrites only a quiz with the zip's own identifier, and an import by hand often gets a prefix.
        if placed.quiz.migration_id not in (None, quiz_ident(release, placed.version)):
            raise QuizgenError(
                f"{placed.page(course)} was imported by hand or copied, and a push would make a second quiz. Delete "
                "it first, or add --time-only to set extra time alone."
            )


def push(course: Course, release: Release, number: int | None, *, per_version: bool) -> Iterator[Pushed]:
    """Import the quiz, or one for each version if that is asked for or is what the course has."""
    refuse_unbuilt(release)
    before = {placed.version: placed for placed in classic_quizzes(course, release, number)}
    refuse_unfit(course, release, before.values())
    if per_version and "" in before:
        raise QuizgenError(f"{before[''].page(course)} already holds every version. Delete it first.")
    versions = list(before) if number else versions_of(release) if per_version or any(before) else [""]
    for version, archive in {version: qti_zip(release, version) for version in versions}.items():
        warnings = _import(course, f"{safe_name(release.name)}-qti.zip", archive)
        said = f" Canvas said: {' '.join(warnings)}" if warnings else ""
        placed = next((one for one in classic_quizzes(course, release, number) if one.version == version), None)
        if placed is None:
            raise QuizgenError(
                f"the import ended, but course {course.number} has no Classic Quiz of this release. If the course "
                f"converts every import to New Quizzes, delete what this made and push with --new-quizzes.{said}"
            )
        if fault := _fault(course, release, placed):
            raise QuizgenError(fault + said)
        hide_provisional_grades(course, placed, groups_of(release, version))
        placed, notes = _without_stale_settings(course, release, placed)
        yield Pushed(placed, version not in before, [*(f"Canvas: {warning}" for warning in warnings), *notes])


def _without_stale_settings(course: Course, release: Release, placed: Placed) -> tuple[Placed, list[str]]:
    """An import sets the dates and the time limit that the zip has, and never clears one."""
    wanted = {"unlock_at": release.opens, "due_at": release.due or release.closes, "lock_at": release.closes}
    stale = {
        name: None
        for name, value in {**wanted, "time_limit": release.minutes}.items()
        if getattr(placed.quiz, name) and not value
    }
    if not stale:
        return placed, []
    course.send(Done, f"quizzes/{placed.quiz.id}", {"quiz": {**stale, "notify_of_update": False}}, "PUT")
    note = f"Cleared what the exam file does not set: the {', '.join(_SETTING_NAMES[name] for name in stale)}."
    return placed._replace(quiz=placed.quiz.model_copy(update=stale)), [note]


def _fault(course: Course, release: Release, placed: Placed) -> str:
    """Say what is wrong with an imported quiz. Canvas calls an import complete even when it has dropped items."""
    page = placed.page(course)
    if placed.quiz.published:
        return f"Canvas has published {page}. Unpublish it now."
    wanted = Counter(marker for group in groups_of(release, placed.version) for marker in group.markers())
    held = Counter(filter(None, markers(course, placed.quiz)))
    # An import updates and adds items, but never removes one.
    if stale := held - wanted:
        return (
            f"the quiz has items that this release lacks, or has once ({listed(sorted({ref for ref, _ in stale}))}). "
            f"Delete {page} and push again."
        )
    if lost := wanted - held:
        refs = listed(sorted({ref for ref, _ in lost}))
        return f"Canvas lost {len(lost):,} of the items ({refs}). Do not publish {page}. Push again."
    return ""


def _import(course: Course, name: str, archive: bytes) -> list[str]:
    order = {
        "migration_type": "qti_converter",
        "pre_attachment": {"name": name, "size": len(archive), "content_type": "application/zip"},
        # Canvas then knows the quiz and its items by their identifiers, and updates them in place.
        "settings": {"overwrite_quizzes": True},
    }
    migration = course.send(Migration, "content_migrations", order)
    path = f"content_migrations/{migration.id}"
    course.upload(migration.pre_attachment or Upload(), name, archive, "application/zip")

    def outcome() -> str | None:
        state = course.get(Migration, path).workflow_state
        return state if state in ("completed", "failed") else None

    state = course.wait_for("the import", outcome)
    issues = list(course.each(MigrationIssue, f"{path}/migration_issues"))
    said = list(dict.fromkeys(course.site.quoted(issue.description) for issue in issues))
    if state == "failed" or any(issue.issue_type == "error" for issue in issues):
        reasons = " ".join(said) or "It gave no reason."
        raise QuizgenError(f"Canvas failed to import the quiz. {reasons} See {course.page_for('content_migrations')}.")
    return said
