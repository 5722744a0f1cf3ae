"""Changing a release folder: everything is written beside it first, and then renamed into place."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from quizgen.errors import Place, QuizgenError
from quizgen.files import Folder, make_private, safe_name, scratch_folder, write_durably
from quizgen.folders.summaries import save_summary, stamp_of, summarise_exam
from quizgen.generated_folders import list_as_generated, swap_in
from quizgen.grading import stored_records
from quizgen.grading.picture_review import offline_page
from quizgen.grading.pictures import Pages
from quizgen.grading.records import NO_RECORDS, Records
from quizgen.grading.review import filled_rows
from quizgen.releases import storage
from quizgen.releases.model import Release
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.workers import meanwhile
from quizgen.workflows.grade import Gradebook, grade_files

GRADES = "grades"
RECORDS = "records/records.json"
PAGES = "records/pages"
PICTURE_REVIEW = "review.html"
# With fewer, starting a worker takes longer than it saves. With more, its copy costs too much memory.
_VARIANTS_WORTH_A_SECOND_CORE = range(600, 12_000)
# Scores to be kept are recorded before the keys that would lower them, and a release before the files made from it.
_ORDER = (RECORDS, storage.FILE_NAME, STUDENTS, INSTRUCTOR, GRADES)


def load_records(folder: Path) -> Records:
    path = folder / RECORDS
    return stored_records.from_json(path.read_bytes(), Place(str(path))) if path.exists() else NO_RECORDS


def exam_stamp(folder: Path, has_due: bool, timezone: str) -> str:
    """Return text that changes whenever an exam's grades may have. The zone matters only for lateness."""
    return stamp_of([folder / storage.FILE_NAME, folder / RECORDS], has_due and timezone)


def scanned_pages(folder: Path) -> Pages:
    def page(name: str) -> bytes:
        path = folder / PAGES / safe_name(name)
        return path.read_bytes() if path.is_file() else b""

    return page


class FolderChange(Folder):
    """The new files of a release folder."""

    def __init__(self, folder: Path, staging: Path) -> None:
        super().__init__(staging)
        self._folder = folder
        self.book: Gradebook | None = None
        self.notes: list[str] = []
        """Once the change has taken effect, what became of files that a person had edited."""

    def put_release(self, release: Release) -> None:
        write_durably(self.path / storage.FILE_NAME, storage.json_pieces(release))

    def put_release_and_exports(self, release: Release) -> list[str]:
        if len(release.variants) not in _VARIANTS_WORTH_A_SECOND_CORE:
            self.put_release(release)
            return self.put_exports(release)
        with meanwhile(partial(storage.to_json, release)) as stored:
            notes = self.put_exports(release)
            write_durably(self.path / storage.FILE_NAME, stored())
        return notes

    def put_exports(self, release: Release) -> list[str]:
        from quizgen.workflows.build import write_files  # It loads the solvers, which grading should not wait for.

        for name in (STUDENTS, INSTRUCTOR) if self._folder.exists() else ():
            (self.path / name).mkdir()
        return write_files(release, self)

    def put_grades(self, book: Gradebook) -> None:
        write_durably(self.path / RECORDS, stored_records.to_json(book.records))
        self.book, old = book, self._folder / GRADES
        if not (book.records.imports or old.exists() or any(result.parts for result in book.grades.students)):
            return
        _protect_decisions(old / "review.csv", book)
        (self.path / GRADES / "feedback").mkdir(parents=True)
        for name, content in grade_files(book, scanned_pages(self._folder)):
            self[f"{GRADES}/{name}"] = content
        if any(item.pictures for item in book.grades.review):
            self[f"{GRADES}/{PICTURE_REVIEW}"] = offline_page(book.release, book.grades, f"../{PAGES}")


@contextmanager
def changing(folder: Path) -> Iterator[FolderChange]:
    """Yield a change that takes effect only if the block ends well. The caller holds an existing folder's lock."""
    with scratch_folder(folder, inside=folder.exists()) as staging:
        yield (change := FolderChange(folder, staging))
        if not folder.exists():
            for name in (STUDENTS, INSTRUCTOR, GRADES):
                if (staging / name).is_dir():
                    list_as_generated(staging / name)
            staging.rename(folder)
            return
        for name in _ORDER:
            if (staging / name).is_dir():
                consumed = ("review.csv", PICTURE_REVIEW) if name == GRADES else ()
                change.notes += swap_in(staging / name, folder / name, consumed=consumed, forms=("answer-sheet.csv",))
            elif (staging / name).exists():
                (folder / name).parent.mkdir(exist_ok=True)
                (staging / name).replace(folder / name)
        for name in (storage.FILE_NAME, "records", STUDENTS, INSTRUCTOR, GRADES):
            make_private(folder / name)
        if (book := change.book) and storage.is_in_course(folder):
            save_summary(
                folder, exam_stamp(folder, bool(book.release.due), book.release.timezone), summarise_exam(book)
            )


def _protect_decisions(path: Path, book: Gradebook) -> None:
    """Refuse to replace a review file in which someone has made decisions that are not recorded yet."""
    waiting = {item.id for item in book.grades.review} - {
        correction.review_item for correction in book.records.standing
    }
    for item, *_, place in filled_rows(path.read_bytes(), str(path)) if path.exists() else ():
        if item in waiting:
            command = f"quizgen override {path.parents[1]} --review {path}"
            raise QuizgenError(f'this decision is not recorded yet. Run "{command}" first, or delete the file.', place)
