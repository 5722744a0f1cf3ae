"""`quizgen poll export`: from a poll file, or from bank questions, to a folder that also serves for scoring."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from quizgen.authoring.documents import read_document
from quizgen.authoring.exams import Exam, read_exam
from quizgen.banks import find_file, is_question, load_exam, load_question, open_document
from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.files import Folder, scratch_folder, write_atomically
from quizgen.generated_folders import list_as_generated, swap_in
from quizgen.polls.freezing import frozen_poll, repeated_twins
from quizgen.polls.lectures import default_folder, result_files
from quizgen.polls.plain_text import polls_of
from quizgen.polls.targets import TARGETS, export_for
from quizgen.releases import storage
from quizgen.releases.labels import listed
from quizgen.releases.model import Release, Schedule
from quizgen.releases.sources import freeze

MAX_LINK_LENGTH = 300
"""A longer link makes a QR code too fine to scan from a seat."""
_WRITTEN_FOLDERS = ("students", "instructor")
_KEPT_OPTIONS = ("link", "font", "twins", "skip_unfit")


@dataclass(frozen=True)
class ExportOptions:
    names: Sequence[str]
    """One poll file, or any number of questions, by id or path."""
    targets: Sequence[str]
    out: Path | None = None
    seed: str | None = None
    banks: Sequence[Path] = ()
    link: str | None = None
    font: str | None = None
    twins: bool | None = None
    skip_unfit: bool | None = None
    """This and the three above stay as the folder has them when they are None."""
    schedule: Schedule | None = None


@dataclass(frozen=True)
class Exported:
    folder: Path
    release: Release
    files: dict[str, str]
    """Each target's main file."""
    notes: tuple[str, ...]


def export(order: ExportOptions) -> Exported:
    for target in order.targets:
        if target not in TARGETS:
            hint = suggestion(target, TARGETS) or f" Choose from {', '.join(TARGETS)}."
            raise QuizgenError(f'there is no target "{target}".{hint}')
    if order.link and (len(order.link) > MAX_LINK_LENGTH or not re.fullmatch(r"https?://[^\s<>]+", order.link)):
        raise QuizgenError(f"a link begins with https://, has no spaces, and has at most {MAX_LINK_LENGTH} characters.")
    exam, path = _load(order)
    folder = order.out or default_folder(path)
    if (folder / storage.FILE_NAME).exists():
        with storage.locked(folder):
            return _write(order, exam, path, folder, storage.load_release(folder))
    for name in _WRITTEN_FOLDERS:
        if (folder / name).exists():
            message = f'this folder holds no poll, and its "{name}" would be replaced. Choose another.'
            raise QuizgenError(message, Place(str(folder)))
    return _write(order, exam, path, folder, None)


def _load(order: ExportOptions) -> tuple[Exam, Path]:
    folders = [Path(), *order.banks]
    paths = [find_file(name, folders, "poll or question") for name in order.names]
    polls = [path for path in paths if not is_question(open_document(path))]
    if polls and len(paths) > 1:
        raise QuizgenError("give one poll file, or only questions.", Place(str(polls[0])))
    if polls:
        return load_exam(polls[0], order.banks), polls[0]
    title = load_question(order.names[0], folders).title if len(paths) == 1 else "Polls"
    entries = {"title": title, "poll": {"toxic": -1}, "questions": list(order.names)}
    document = read_document(json.dumps(entries, ensure_ascii=False, indent=1), "the command line")
    return read_exam(document, lambda name: load_question(name, folders)), paths[0]


def _asked(release: Release) -> list[object]:
    """What the room saw, by which its votes are read."""
    return [(poll.variant.slot, poll.part.id, poll.title, poll.options) for poll in polls_of(release)]


def _write(order: ExportOptions, exam: Exam, path: Path, folder: Path, before: Release | None) -> Exported:
    if before and (before.poll is None or before.name != path.stem):
        what = "an exam" if before.poll is None else "the poll"
        raise QuizgenError(f'this folder holds {what} "{before.name}". Choose a new --out.', Place(str(folder)))
    options = {
        name: value for name, value in (before.export_options if before else {}).items() if name in _KEPT_OPTIONS
    }
    for name in _KEPT_OPTIONS:
        if (given := getattr(order, name)) is not None:
            options[name] = "yes" if given is True else given or ""
    options = {name: value for name, value in options.items() if value}
    seed = order.seed if order.seed is not None else before.seed if before else secrets.token_hex(16)
    release = frozen_poll(exam, seed, path.stem, freeze(exam, path, order.banks, folder), twins="twins" in options)
    release = replace(
        release.with_schedule(order.schedule), export_options=dict(sorted((release.export_options | options).items()))
    )
    changed = before is not None and _asked(before) != _asked(release)
    if changed and (results := result_files(folder)):
        message = f"the questions have changed, but {results[0].name} holds votes on the old ones. Choose a new --out."
        raise QuizgenError(message, Place(str(folder)))
    files, main_files, notes = _files(release, order.targets, before.targets if before else ())
    release = replace(release, targets=tuple(main_files))
    if repeated := repeated_twins(release):
        notes.append(f"These have no other numbers, so their second vote asks the same again: {listed(repeated)}.")
    with scratch_folder(folder) as staging:
        for name, content in files.items():
            Folder(staging)[name] = content
        if not folder.exists():
            storage.save_release(release, staging)
            for name in _WRITTEN_FOLDERS:
                list_as_generated(staging / name)
            staging.rename(folder)
            return Exported(folder, release, main_files, tuple(notes))
        if before and changed:
            kept = next(one for n in count(1) if not (one := folder / "earlier" / f"release-{n}.json").exists())
            write_atomically(kept, storage.to_json(before))
            notes.append(
                f"The questions have changed, so import them again. To score votes on the old ones, use {kept}."
            )
        storage.save_release(release, folder)
        for name in _WRITTEN_FOLDERS:
            (staging / name).mkdir(exist_ok=True)
            notes += swap_in(staging / name, folder / name)
    return Exported(folder, release, main_files, tuple(notes))


def _files(
    release: Release, wanted: Sequence[str], earlier: Sequence[str]
) -> tuple[dict[str, str | bytes], dict[str, str], list[str]]:
    """Write the earlier targets again too, so that no file in the folder is out of date."""
    files: dict[str, str | bytes] = {}
    main_files, notes = {}, []
    for target in (name for name in TARGETS if name in wanted or name in earlier):
        made = export_for(target, release)
        if made.unfit and not (made.files and "skip_unfit" in release.export_options):
            reasons = "".join(f"\n  {reason}." for reason in made.unfit)
            if target in wanted:
                advice = "\nAdd --skip-unfit to export the other polls." * bool(made.files)
                raise QuizgenError(f"this cannot be exported to {target}:{reasons}{advice}")
            notes.append(f"The earlier export to {target} is removed, as it no longer fits:{reasons}")
            continue
        files |= made.files
        main_files[target] = next(iter(made.files))
        if target in wanted:
            notes += [f"Left out of {target}: {reason}." for reason in made.unfit] + made.notes
    return files, main_files, notes
