"""Importing another tool's quiz into a course."""

from __future__ import annotations

from pydantic import BaseModel

from quizgen.errors import QuizgenError
from quizgen.importers.importing import Imported, import_packages
from quizgen.importers.packages import from_upload
from quizgen.service.bank.course_files import bank_of, write_files
from quizgen.service.courses.reads import get_course
from quizgen.service.db.files import StoredFile, read_file, store_file
from quizgen.service.jobs.model import BUILDS, Job, Outcome, Run
from quizgen.targets.output import zipped

_MOST_REASONS = 5


class ImportedItem(BaseModel):
    title: str
    file: str
    """Empty if it was not taken."""
    notes: list[str]
    place: str


class ImportReport(BaseModel):
    name: str
    has_exam: bool
    summary: str
    items: list[ImportedItem]
    """Those that need attention come first."""


def _items(imported: Imported) -> list[ImportedItem]:
    ordered = sorted([*imported.outcomes, *imported.other_texts], key=lambda item: (bool(item.file), not item.notes))
    return [
        ImportedItem(
            title=item.title, file=item.file or "", notes=list(item.notes), place=str(item.place).rpartition("/")[2]
        )
        for item in ordered
    ]


def _summary(imported: Imported) -> str:
    sentences = [f"Took {len(imported.taken)} of {len(imported.outcomes)} items."]
    if imported.points:
        sentences.append(f"They have {imported.points[0]} of the original's {imported.points[1]} points.")
    return " ".join([*sentences, *(f"Left out: {text}." for text in imported.left_out)])


class ImportQuiz(Job):
    lane = BUILDS
    title = "Importing the quiz"
    files: tuple[StoredFile, ...]
    name: str
    """The folder for its questions. Without one, they are offered as a zip."""

    def run(self, run: Run) -> Outcome:
        database, course = run.service.database, get_course(run.service.database, run.course)
        packages, exam = (
            from_upload({file.name: read_file(database, file.id) for file in self.files}),
            f"{self.name}.yaml",
        )
        # The exam file goes beside its questions' folder, since each id is found from the top of the bank.
        imported = import_packages(packages, self.name, exam) if self.name else import_packages(packages)
        if not imported.files:
            reasons = (f"{item.title}: {'; '.join(item.notes)}." for item in _items(imported)[:_MOST_REASONS])
            raise QuizgenError(f"No question could be taken, so nothing was saved. {' '.join(reasons)}")
        if not self.name:
            archive = store_file(database, course.id, zipped(imported.with_report), run.service.clock())
            return Outcome(file=StoredFile("imported.zip", archive))
        files = {
            file if file == exam else f"{self.name}/{file.removeprefix(f'{self.name}/')}": content
            for file, content in imported.with_report.items()
        }
        folder = bank_of(run.service, course).folders[0]
        # A try that was cut off may have written some of these very files.
        if any((folder / file).exists() and (folder / file).read_bytes() != content for file, content in files.items()):
            raise QuizgenError(
                f'The bank already has "{self.name}", and an import replaces nothing. Give another name.'
            )
        report = ImportReport(
            name=self.name, has_exam=exam in files, summary=_summary(imported), items=_items(imported)
        )
        outcome = Outcome(data=report.model_dump())
        with run.finishing(outcome) as connection:
            write_files(run.service, connection, course, files, run.who)
        return outcome
