"""Finding each lecture's release and its result files, from the names that an instructor gives."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from quizgen.banks import find_file
from quizgen.errors import Place, QuizgenError
from quizgen.files import read_bytes, write_atomically
from quizgen.releases import storage
from quizgen.releases.issuing import outline
from quizgen.releases.model import Release
from quizgen.releases.sources import current_exam
from quizgen.tables.reading import MAX_TABLE_BYTES

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls")


@dataclass(frozen=True)
class Lecture:
    name: str
    """Unique in a term."""
    release: Release
    folder: Path
    results: tuple[Path, ...]


def default_folder(poll: Path) -> Path:
    return Path("output", "polls", poll.stem)


def is_result_file(path: str) -> bool:
    """Say whether a path in a poll's folder is that of a table named `results…`, or of one in `results/`."""
    name = PurePosixPath(path)
    is_placed = name.parent.as_posix() == "results" or (
        len(name.parts) == 1 and path.startswith(("results", "Results"))
    )
    return is_placed and name.suffix.lower() in _TABLES and name.name[0] not in ".~"


def result_files(folder: Path) -> list[Path]:
    paths = sorted([*folder.glob("[Rr]esults*"), *folder.glob("results/*")])
    return [path for path in paths if is_result_file(path.relative_to(folder).as_posix()) and path.is_file()]


def _release_file(name: str) -> Path | None:
    """Return the release that a name stands for, or None if it is a file of results."""
    path = Path(name)
    if path.is_dir():
        return path / storage.FILE_NAME
    if path.suffix.lower() == ".json":
        return path
    if path.suffix.lower() in _TABLES or (path.is_file() and path.suffix.lower() not in (".yaml", ".yml")):
        return None
    return default_folder(find_file(name, [Path()], "poll")) / storage.FILE_NAME


def _opened(path: Path) -> Lecture:
    place = Place(str(path))
    if not path.is_file():
        raise QuizgenError('there is no such file. Name the folder that "quizgen poll export" wrote.', place)
    release = storage.from_json(read_bytes(path, MAX_TABLE_BYTES), place)
    if release.poll is None:
        raise QuizgenError('this is an exam, not a poll. Give it to "quizgen grade".', place)
    return Lecture(release.name, release, path.parent, ())


def find_lectures(names: Sequence[str]) -> list[Lecture]:
    """Each poll is followed by its result files. One with none gets those that are kept in its folder."""
    lectures: dict[Path, Lecture] = {}
    current = None
    for name in names:
        if path := _release_file(name):
            current = path.resolve()
            lectures[current] = lectures.get(current) or _opened(path)
        elif current is None:
            raise QuizgenError("name the poll's folder first, and its results after it.", Place(name))
        else:
            lectures[current] = replace(lectures[current], results=(*lectures[current].results, Path(name)))
    found: dict[str, Lecture] = {}
    for path, lecture in lectures.items():
        name = lecture.name
        if sum(other.name == name for other in lectures.values()) > 1:
            name = path.parent.name if path.name == storage.FILE_NAME else path.stem
        name += f"-{len(found) + 1}" * (name in found)
        kept = result_files(lecture.folder) if path.name == storage.FILE_NAME else []
        found[name] = replace(lecture, name=name, results=lecture.results or tuple(kept))
    if not any(lecture.results for lecture in found.values()):
        raise QuizgenError(
            "there are no results. Name them after the poll's folder, or save them there as results.csv."
        )
    return list(found.values())


def keep_results(lecture: Lecture) -> None:
    """Copy result files into a course's poll folder, which is where its gradebook reads them."""
    if storage.is_in_course(lecture.folder):
        kept = {path.read_bytes() for path in result_files(lecture.folder)}
        for path in lecture.results:
            if (data := read_bytes(path, MAX_TABLE_BYTES)) not in kept:
                stem, suffix = path.stem.lstrip(".~"), path.suffix if path.suffix.lower() in _TABLES else ".csv"
                write_atomically(lecture.folder / "results" / f"{stem}-{zlib.crc32(data):08x}{suffix}", data)


def policy_has_changed(lecture: Lecture) -> bool:
    """Say whether the poll file, if it is still there, now has other times or another policy."""
    release = lecture.release
    # A course gives its polls their times, and exports them again with each build.
    if (lecture.folder.resolve() / release.sources.exam).is_file() and not storage.is_in_course(lecture.folder):
        with suppress(QuizgenError):
            now = outline(current_exam(release, lecture.folder), release.name, release.seed, release.sources)
            return now.poll is not None and (now.poll, now.closes) != (release.poll, release.closes)
    return False
