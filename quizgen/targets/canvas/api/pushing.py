"""Importing a release into a course as an unpublished quiz, and checking that it arrived whole."""

from __future__ import annotations

from collections import Counter

from quizgen.errors import QuizgenError
from quizgen.files import safe_name
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.quizzes import existing_quiz, markers, the_quiz
from quizgen.targets.canvas.api.replies import Migration, MigrationIssue, Quiz, Upload
from quizgen.targets.canvas.groups import groups_of, quiz_ident
from quizgen.targets.canvas.package import qti_zip


def push(course: Course, release: Release, number: int | None) -> tuple[Quiz, bool, list[str]]:
    """Return the quiz, whether it is new, and Canvas's warnings."""
    if "canvas" not in release.targets:
        raise QuizgenError(
            'this release is not built for Canvas. Build it again with "--to canvas", and read the notes.'
        )
    before = existing_quiz(course, release, number)
    if before and before.published:
        raise QuizgenError(
            f"{course.page_for(f'quizzes/{before.id}')} is published, and an import would change it under the "
            "students. Unpublish it first, or add --time-only to set extra time alone."
        )
    # Canvas overwrites only a quiz with the zip's own identifier, and an import by hand often gets a prefix.
    if before and before.migration_id not in (None, quiz_ident(release)):
        raise QuizgenError(
            f"{course.page_for(f'quizzes/{before.id}')} was imported by hand or copied, and a push would make a "
            "second quiz. Delete it first, or add --time-only to set extra time alone."
        )
    warnings = _import(course, f"{safe_name(release.name)}-qti.zip", qti_zip(release))
    said = f" Canvas said: {' '.join(warnings)}" if warnings else ""
    try:
        quiz = the_quiz(course, release, number, "Import it without converting it to New Quizzes")
    except QuizgenError as error:
        raise QuizgenError(f"the import ended, but {error.message}{said}") from None
    if fault := _fault(course, release, quiz):
        raise QuizgenError(fault + said)
    return quiz, before is None, [f"Canvas: {warning}" for warning in warnings]


def _fault(course: Course, release: Release, quiz: Quiz) -> str:
    """Say what is wrong with an imported quiz. Canvas calls an import complete even when it has dropped items."""
    page = course.page_for(f"quizzes/{quiz.id}")
    if quiz.published:
        return f"Canvas has published {page}. Unpublish it now."
    wanted, held = (
        Counter(one for group in groups_of(release) for one in group.markers()),
        Counter(filter(None, markers(course, quiz))),
    )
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
    upload, path = migration.pre_attachment or Upload(), f"content_migrations/{migration.id}"
    if not upload.upload_url:
        raise QuizgenError(f"Canvas will not take the file: {course.site.quoted(upload.message or 'no reason given')}.")
    course.upload(upload.upload_url, upload.upload_params, name, archive)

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
