"""From an exam to a release, from a release to a larger or amended one, and from a release to its files."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from quizgen.authoring.exams import Exam
from quizgen.errors import QuizgenError, suggestion
from quizgen.releases.corrections import amended, to_reprint
from quizgen.releases.issuing import extended, outline
from quizgen.releases.labels import listed
from quizgen.releases.makeups import repeated_questions
from quizgen.releases.matching import with_zeros_restored
from quizgen.releases.model import Release, Schedule, Sources, Student
from quizgen.releases.sources import changed_files, frozen_exam
from quizgen.targets.base import INSTRUCTOR
from quizgen.targets.losses import raw_latex_losses, report_text
from quizgen.targets.output import Output, Store, save
from quizgen.targets.registry import TARGETS

DEFAULT_TARGETS = ("canvas", "gradescope")


@dataclass(frozen=True)
class BuildRequest:
    """What a build should add to a release."""

    roster: Sequence[Student] = ()
    versions: int = 0
    spares: int = 0
    targets: Sequence[str] = ()
    export_options: Mapping[str, str] = field(default_factory=dict)
    restore_zeros: bool = False
    """Whether a roster's id stands for a known one that differs only in leading zeros."""
    roster_details: Collection[str] = ()
    """The details for which the roster has a column, so that an empty cell clears an earlier value."""
    schedule: Schedule | None = None

    def __post_init__(self) -> None:
        for name in self.targets:
            if name not in TARGETS:
                hint = suggestion(name, TARGETS) or f" Choose from {', '.join(TARGETS)}."
                raise QuizgenError(f'there is no target "{name}".{hint}')


def create_release(exam: Exam, name: str, sources: Sources, request: BuildRequest, seed: str | None = None) -> Release:
    return _add_requested(outline(exam, name, secrets.token_hex(16) if seed is None else seed, sources), exam, request)


def extend_release(
    release: Release, current: Callable[[], Exam], request: BuildRequest, *, amend: bool, may_add_nothing: bool = False
) -> tuple[Release, list[str]]:
    """Return the release with what is requested added, and notes. `current` reads its files as they are now."""
    before, notes = release, []
    if amend:
        release = amended(release, current()).with_schedule(request.schedule)
        labels = to_reprint(before, release)
        notes.append(f"Reprint or upload again the papers of: {', '.join(labels)}." if labels else "No paper changed.")
    roster = with_zeros_restored(
        request.roster,
        {student.id: student for student in (*release.students, *release.withdrawn)},
        agreed=request.restore_zeros,
        advice="Say that they are the same students",
        command_hint="--restore-zeros says that they are the same.",
    )
    release = _add_requested(release, frozen_exam(release), replace(request, roster=roster))
    if not amend and (problem := _difference(before, current)):
        # A build that adds nothing can only have been meant to take in the change.
        if release == before and not may_add_nothing:
            raise problem
        notes.append(
            f"{problem} What was added comes from the exam as issued."
            if release != before
            else f"{problem} {problem.command_hint}"
        )
    if gone := {student.id for student in roster} & {student.id for student in release.withdrawn}:
        notes.append(f"Withdrawn, and left out until that correction is undone: {listed(sorted(gone))}.")
    return release, notes


def _difference(release: Release, current: Callable[[], Exam]) -> QuizgenError | None:
    """Say how the instructor's files differ from those that were issued, or why they cannot be read."""
    try:
        changed = changed_files(release, current())
    except QuizgenError as error:
        return error
    hint = 'Add --amend for wording or points, run "quizgen rekey" for a wrong key, or start afresh with a new --out.'
    return (
        QuizgenError(f"{', '.join(changed)} changed since this release was built.", command_hint=hint)
        if changed
        else None
    )


def _add_requested(release: Release, exam: Exam, request: BuildRequest) -> Release:
    release = extended(
        release.with_schedule(request.schedule),
        exam,
        request.roster,
        request.versions,
        request.spares,
        request.roster_details,
    )
    names = {*release.targets, *request.targets} or set(DEFAULT_TARGETS)
    options = dict(sorted({**release.export_options, **request.export_options}.items()))
    release = replace(release, targets=tuple(name for name in TARGETS if name in names), export_options=options)
    for name in release.targets:
        if release.papers and (freeze_layout := TARGETS[name].freeze_layout):
            release = replace(release, export_options=release.export_options | freeze_layout(release))
    return release


def write_files(release: Release, store: Store) -> list[str]:
    """Write every target's files. Return what the instructor should know before the exam."""
    output, release = Output(store), release.as_handed_out()
    writers = dict.fromkeys(writer for name in release.targets for writer in TARGETS[name].writers)
    losses = list(dict.fromkeys(sentence for writer in writers for sentence in writer(release, output)))
    losses += raw_latex_losses(release.variants.values())
    if writers:
        save(output / INSTRUCTOR / "loss-report.txt", report_text(losses))
    repeats = "has too few variants, so it repeats numbers of the main sitting."
    return [*(f'"{name}" {repeats}' for name in repeated_questions(release)), *losses]
