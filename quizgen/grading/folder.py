"""Grading in a release folder: `records/` accumulates, and `grades/` is replaced whole."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from quizgen.errors import Place, QuizgenError
from quizgen.files import replacing_folder, write_atomically
from quizgen.grading.corrections import Corrector, Outcome, corrected, rekey_correction
from quizgen.grading.outputs import grade_files
from quizgen.grading.readers import read_responses
from quizgen.grading.records import NO_RECORDS, AttemptRule, Correction, Records, from_json, to_json
from quizgen.grading.results import Grades
from quizgen.grading.review import filled_rows
from quizgen.grading.scoring import Grader
from quizgen.releases.model import Release
from quizgen.releases.storage import load_release, locked, save_release

GRADES = "grades"
RECORDS = "records/records.json"


def load_records(folder: Path) -> Records:
    path = folder / RECORDS
    return from_json(path.read_bytes(), Place(str(path))) if path.exists() else NO_RECORDS


def grade_folder(
    folder: Path, files: Sequence[Path], *, attempts: AttemptRule | None = None, paper: str = "", column: str = ""
) -> Grades:
    if attempts not in (None, *get_args(AttemptRule)):
        raise QuizgenError(f'attempts is "{attempts}". It may be "last", "first" or "highest".')
    with locked(folder):
        release, records = load_release(folder), load_records(folder)
        for file in files:
            records = records.with_responses(read_responses(release, file, paper))
        if not records.imports:
            raise QuizgenError("no responses have been imported yet. Name a file of them.", Place(str(folder)))
        records = replace(records, attempts=attempts or records.attempts, column=column or records.column)
        grades = Grader(release).grades(records)
        _save(folder, release, records, grades)
        return grades


def override(
    folder: Path,
    make: Callable[[Corrector], Sequence[Correction]],
    *,
    who: str,
    why: str,
    keep_higher: bool = False,
    dry_run: bool = False,
) -> tuple[Sequence[Correction], Outcome]:
    """Record the corrections that `make` returns, and grade again."""
    with locked(folder):
        release, records = load_release(folder), load_records(folder)
        grader = Grader(release)
        before = grader.grades(records)
        made = make(Corrector(release, records, before))
        outcome = corrected(
            grader, records, made, who=who, why=why, when=_now(), keep_higher=keep_higher, before=before
        )
        if not dry_run:
            _save(folder, release, outcome.records, outcome.grades)
        return made, outcome


def rekey(
    folder: Path,
    mend: Callable[[Release], Release],
    *,
    who: str,
    why: str,
    keep_higher: bool = False,
    dry_run: bool = False,
) -> tuple[Release, Release, Outcome]:
    """Put what `mend` returns in the release's place, and grade again. Return both releases and the outcome."""
    with locked(folder):
        old, records = load_release(folder), load_records(folder)
        new, before = mend(old), Grader(old).grades(records)
        made = [correction] if (correction := rekey_correction(old, new)) else []
        outcome = corrected(
            Grader(new), records, made, who=who, why=why, when=_now(), keep_higher=keep_higher, before=before
        )
        if not dry_run and new != old:
            _save(folder, new, outcome.records, outcome.grades, is_rekeyed=True)
        return old, new, outcome


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _save(folder: Path, release: Release, records: Records, grades: Grades, *, is_rekeyed: bool = False) -> None:
    def commit() -> None:
        # Scores to be kept are recorded before the keys that would lower them.
        write_atomically(folder / RECORDS, to_json(records))
        if is_rekeyed:
            save_release(release, folder)

    if not records.imports and not (folder / GRADES).exists() and not any(one.parts for one in grades.students):
        commit()
        return
    _protect_decisions(folder / GRADES / "review.csv", records, grades)
    # Under the lock, these can only be what a killed run left behind.
    for leftover in folder.glob(f".{GRADES}.*.tmp"):
        shutil.rmtree(leftover, ignore_errors=True)
    with replacing_folder(folder / GRADES) as new:
        (new / "feedback").mkdir()
        for name, content in grade_files(release, records, grades):
            (new / name).write_bytes(content)
        _keep_others(folder / GRADES, new)
        commit()


def _protect_decisions(path: Path, records: Records, grades: Grades) -> None:
    """Refuse to replace a review file in which someone has made decisions that are not recorded yet."""
    waiting = {item.id for item in grades.review} - {correction.item for correction in records.standing}
    for item, *_, place in filled_rows(path.read_bytes(), str(path)) if path.exists() else ():
        if item in waiting:
            command = f"quizgen override {path.parents[1]} --review {path}"
            raise QuizgenError(f'this decision is not recorded yet. Run "{command}" first, or delete the file.', place)


def _keep_others(old: Path, new: Path) -> None:
    """Carry over a file that the instructor saved among the grades, such as review.xlsx."""
    for path in old.iterdir() if old.is_dir() else ():
        if path.is_file() and not (new / path.name).exists():
            (new / path.name).write_bytes(path.read_bytes())
