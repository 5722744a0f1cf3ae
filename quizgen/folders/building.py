"""`quizgen build`: from an exam file to a release folder."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.banks import find_file, load_exam, without_suffix
from quizgen.errors import Place, QuizgenError
from quizgen.files import read_text
from quizgen.folders.changes import GRADES, RECORDS, changing, load_records
from quizgen.folders.grading import login
from quizgen.grading.results import counted
from quizgen.releases import storage
from quizgen.releases.makeups import used_draws
from quizgen.releases.model import Release, Student
from quizgen.releases.rosters import Roster, read_roster_file
from quizgen.releases.sources import freeze
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.workflows.build import BuildRequest, create_release, extend_release
from quizgen.workflows.correct import Ruling, grade_rebuilt
from quizgen.workflows.grade import Gradebook, graded, grader_for

MAX_TEMPLATE_BYTES = 100_000


@dataclass(frozen=True)
class BuildOptions:
    """The options of `quizgen build`."""

    exam: str
    roster: Path | None = None
    versions: int | None = None
    to: Sequence[str] = ()
    seed: str | None = None
    out: Path | None = None
    banks: Sequence[Path] = ()
    spares: int = 0
    avoid: Sequence[Path] = ()
    amend: bool = False
    cover: Path | None = None
    header: Path | None = None
    font: Sequence[Path] = ()
    paper_size: str | None = None
    autograder_feedback: str | None = None
    all_solutions: bool = False
    restore_zeros: bool = False

    @property
    def name(self) -> str:
        return Path(without_suffix(self.exam)).name

    def exam_file(self) -> Path:
        return find_file(self.exam, [Path(), *self.banks], "exam")

    def request(self, roster: Sequence[Student]) -> BuildRequest:
        settings = {
            "cover": self.cover and read_text(self.cover, MAX_TEMPLATE_BYTES),
            "header": self.header and read_text(self.header, MAX_TEMPLATE_BYTES),
            "font": os.pathsep.join(str(path.resolve()) for path in self.font),
            "paper_size": self.paper_size,
            "autograder_feedback": self.autograder_feedback,
            "solutions": "all" if self.all_solutions else "",
        }
        return BuildRequest(
            roster,
            self.versions or 0,
            self.spares,
            [name.strip().lower() for names in self.to for name in names.split(",")],
            {name: value for name, value in settings.items() if value},
            self.restore_zeros,
        )


@dataclass(frozen=True)
class Built:
    folder: Path
    release: Release
    notes: tuple[str, ...]
    """What the instructor should know before the exam: the loss report, and what to reprint."""


def build(options: BuildOptions) -> Built:
    roster = read_roster_file(options.roster) if options.roster else Roster(())
    request = replace(options.request(roster.students), roster_details=roster.details)
    folder = options.out or Path("output", options.name)
    if (folder / storage.FILE_NAME).exists():
        with storage.locked(folder):
            built = _extend(options, request, folder)
    else:
        built = _start(options, request, options.exam_file(), folder)
    return replace(built, notes=(*roster.notes, *built.notes))


def _start(options: BuildOptions, request: BuildRequest, path: Path, folder: Path) -> Built:
    if not request.roster and request.versions < 1:
        raise QuizgenError("give --roster FILE for a paper per student, or --versions N.")
    for name in (STUDENTS, INSTRUCTOR, "records", GRADES):
        if (folder / name).exists():
            raise QuizgenError(
                f'this folder is not a release, and its "{name}" would be replaced. Choose another.', Place(str(folder))
            )
    exam, avoided = load_exam(path, options.banks), used_draws(map(storage.load_release, options.avoid))
    sources = replace(freeze(exam, path, options.banks, folder), avoided=avoided)
    return _write(create_release(exam, path.stem, sources, request, options.seed), folder, [])


def _extend(options: BuildOptions, request: BuildRequest, folder: Path) -> Built:
    release, place = storage.load_release(folder), Place(str(folder))
    if options.seed not in (None, release.seed):
        raise QuizgenError("this release was built with another seed. Leave --seed out, or choose a new --out.", place)
    if options.avoid and used_draws(map(storage.load_release, options.avoid)) != release.sources.avoided:
        raise QuizgenError("this release is issued already, so it cannot avoid another. Choose a new --out.", place)
    if release.name not in (options.name, Path(options.name).stem):
        raise QuizgenError(f'this folder holds a release of "{release.name}". Choose a new --out.', place)
    recorded = [folder / bank for bank in release.sources.banks if (folder / bank).is_dir()]
    issued, banks = release, [*options.banks, *recorded]
    release, notes = extend_release(issued, lambda: load_exam(options.exam_file(), banks), request, amend=options.amend)
    if not (options.amend and (folder / RECORDS).exists()):
        return _write(release, folder, notes)
    book = graded(grader_for(issued), load_records(folder))
    outcome = grade_rebuilt(book, release, Ruling(login(), "", time.time()))
    notes += [f"{correction.summary}: {counted(len(outcome.changes), 'score')} changed." for correction in outcome.made]
    return _write(release, folder, notes, outcome.after)


def _write(release: Release, folder: Path, notes: list[str], book: Gradebook | None = None) -> Built:
    with changing(folder) as change:
        if book:
            change.put_grades(book)
        notes += change.put_release_and_exports(release)
    return Built(folder, release, (*notes, *change.notes))
