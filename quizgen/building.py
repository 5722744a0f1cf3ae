"""`quizgen build`: from an exam file to a release folder, which appears whole or not at all."""

from __future__ import annotations

import os
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from quizgen.authoring.banks import find_file, load_exam
from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.files import read_text, scratch_folder, swap_in
from quizgen.releases import storage
from quizgen.releases.corrections import amended, to_reprint
from quizgen.releases.issuing import extended, outline
from quizgen.releases.makeups import repeated_questions, used_draws
from quizgen.releases.model import Release
from quizgen.releases.rosters import read_roster
from quizgen.releases.sources import changed_files, freeze, frozen_exam
from quizgen.targets.registry import TARGETS, settled, write_targets

DEFAULT_TARGETS = ("canvas", "gradescope")
MAX_TEMPLATE_BYTES = 100_000
_WRITTEN_FOLDERS = ("students", "instructor")


@dataclass(frozen=True)
class Order:
    """What the instructor asked to have built."""

    exam: str
    roster: Path | None = None
    versions: int = 0
    targets: Sequence[str] = ()
    seed: str | None = None
    out: Path | None = None
    banks: Sequence[Path] = ()
    spares: int = 0
    avoid: Sequence[Path] = ()
    amend: bool = False
    export_options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Built:
    folder: Path
    release: Release
    notes: tuple[str, ...]
    """What the instructor should know before the exam: the loss report, and what to reprint."""


def order_from(
    exam: str,
    *,
    versions: int | None,
    to: Sequence[str],
    cover: Path | None,
    header: Path | None,
    font: Sequence[Path],
    paper_size: str | None,
    autograder_feedback: str | None,
    all_solutions: bool = False,
    **rest: Any,
) -> Order:
    """Return the order that the options of `quizgen build` spell."""
    settings = {
        "cover": cover and read_text(cover, MAX_TEMPLATE_BYTES),
        "header": header and read_text(header, MAX_TEMPLATE_BYTES),
        "font": os.pathsep.join(str(path.resolve()) for path in font),
        "paper_size": paper_size,
        "autograder_feedback": autograder_feedback,
        "solutions": "all" if all_solutions else "",
    }
    targets = [name.strip().lower() for names in to for name in names.split(",")]
    given = {name: value for name, value in settings.items() if value}
    return Order(exam, versions=versions or 0, targets=targets, export_options=given, **rest)


def build(order: Order) -> Built:
    for target in order.targets:
        if target not in TARGETS:
            raise QuizgenError(
                f'there is no target "{target}".'
                + (suggestion(target, TARGETS) or f" Choose from {', '.join(TARGETS)}.")
            )
    path = find_file(order.exam, [Path(), *order.banks], "exam")
    folder = order.out or Path("output", path.stem)
    if not (folder / storage.FILE_NAME).exists():
        return _start(order, path, folder)
    with storage.locked(folder):
        return _extend(order, path, folder)


def _start(order: Order, path: Path, folder: Path) -> Built:
    if order.roster is None and order.versions < 1:
        raise QuizgenError("give --roster FILE for a paper per student, or --versions N.")
    for name in (*_WRITTEN_FOLDERS, "records", "grades"):
        if (folder / name).exists():
            raise QuizgenError(
                f'this folder is not a release, and its "{name}" would be replaced. Choose another.', Place(str(folder))
            )
    exam = load_exam(path, order.banks)
    sources = replace(
        freeze(exam, path, order.banks, folder), avoided=used_draws(map(storage.load_release, order.avoid))
    )
    release = outline(exam, path.stem, secrets.token_hex(16) if order.seed is None else order.seed, sources)
    release = extended(release, exam, read_roster(order.roster) if order.roster else (), order.versions, order.spares)
    return _write(release, order, folder, [])


def _extend(order: Order, path: Path, folder: Path) -> Built:
    release, place = storage.load_release(folder), Place(str(folder))
    if order.seed not in (None, release.seed):
        raise QuizgenError("this release was built with another seed. Leave --seed out, or choose a new --out.", place)
    if order.avoid and used_draws(map(storage.load_release, order.avoid)) != release.sources.avoided:
        raise QuizgenError("this release is issued already, so it cannot avoid another. Choose a new --out.", place)
    if path.stem != release.name:
        raise QuizgenError(f'this folder holds a release of "{release.name}". Choose a new --out.', place)
    exam = load_exam(
        path, [*order.banks, *(folder / bank for bank in release.sources.banks if (folder / bank).is_dir())]
    )
    notes = []
    if order.amend:
        before, release = release, amended(release, exam)
        labels = to_reprint(before, release)
        notes.append(f"Reprint or upload again the papers of: {', '.join(labels)}." if labels else "No paper changed.")
    elif changed := changed_files(release, exam):
        raise QuizgenError(
            f"{', '.join(changed)} changed since this release was built. Add --amend for a change of wording, "
            'run "quizgen rekey" for a wrong key, or start afresh with a new --out.',
            place,
        )
    roster = read_roster(order.roster) if order.roster else ()
    return _write(extended(release, frozen_exam(release), roster, order.versions, order.spares), order, folder, notes)


def _write(release: Release, order: Order, folder: Path, notes: list[str]) -> Built:
    wanted = {*release.targets, *order.targets} or set(DEFAULT_TARGETS)
    options = dict(sorted({**release.export_options, **order.export_options}.items()))
    release = settled(
        replace(release, targets=tuple(name for name in TARGETS if name in wanted), export_options=options)
    )
    notes += [
        f'"{name}" has too few variants, so it repeats numbers of the main sitting.'
        for name in repeated_questions(release)
    ]
    with scratch_folder(folder) as staging:
        notes += write_targets(release, staging)
        if not folder.exists():
            storage.save_release(release, staging)
            staging.rename(folder)
        else:
            # The release goes first: files that it does not describe could not be graded.
            storage.save_release(release, folder)
            for name in _WRITTEN_FOLDERS:
                (staging / name).mkdir(exist_ok=True)
                swap_in(staging / name, folder / name)
    return Built(folder, release, tuple(notes))
