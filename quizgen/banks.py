"""Finding question and exam files: by path, in the instructor's folders, and in the shipped bank."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from quizgen.authoring.data_files import read_data_files
from quizgen.authoring.documents import MAX_FILE_BYTES, Document, read_document
from quizgen.authoring.exams import Exam, read_exam
from quizgen.authoring.images import read_images
from quizgen.authoring.macro_files import raw_latex_faults, with_macros
from quizgen.authoring.questions import Question, read_question
from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.files import read_text
from quizgen.kinds import KINDS
from quizgen.variants.context import Settings

SHIPPED = Path(str(resources.files("quizgen.question_banks"))).resolve()
_SUFFIXES = (".yaml", ".yml")
_MOST_SUGGESTED = 2000


def without_suffix(name: str) -> str:
    return re.sub(r"(?i)^\./|\.ya?ml$", "", name.strip())


def files_in(folder: Path) -> Iterator[Path]:
    """Yield the YAML files below a folder in order, leaving out hidden folders."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES) and name[0] != ".")


def id_in(folder: Path, path: Path) -> str:
    return without_suffix(path.relative_to(folder).as_posix())


def find_file(name: str, folders: Sequence[Path], what: str) -> Path:
    """Return the file with this id or path, from the first folder that has it, or else from the shipped bank."""
    for folder in (*folders, SHIPPED):
        if not folder.is_dir():
            raise QuizgenError("there is no such folder.", Place(str(folder)))
        for suffix in ("", *_SUFFIXES):
            # Path.is_file raises on a name that is too long.
            if os.path.isfile(path := folder / (name.strip() + suffix)):  # noqa: PTH113
                return path
    known = [
        id_in(folder, path)
        for folder in (*folders, SHIPPED)
        for _, path in zip(range(_MOST_SUGGESTED), files_in(folder), strict=False)
    ]
    hint = suggestion(without_suffix(name), known) or ' "quizgen list" shows the shipped questions.'
    raise QuizgenError(f'there is no {what} "{name}".{hint}')


def open_document(path: Path) -> Document:
    shipped = path.resolve().is_relative_to(SHIPPED)
    name = path.resolve().relative_to(SHIPPED).as_posix() if shipped else str(path)
    return read_document(read_text(path, MAX_FILE_BYTES).replace("\r\n", "\n"), name)


def is_question(document: Document) -> bool:
    return not ({"questions", "sections"} & document.data.keys() or is_course(document))


def is_course(document: Document) -> bool:
    return "parts" not in document.data and (
        "assignments" in document.data or Path(document.name).name == "course.yaml"
    )


def question_in(name: str, path: Path, document: Document, folders: Sequence[Path], exam: Document | None) -> Question:
    """Return the question of a document that is, or would be, the file at `path`."""
    # A course's macros could change what a shipped question means.
    if not path.resolve().is_relative_to(SHIPPED):
        document = with_macros(document, path.parent, folders, exam)
    files = read_images(document, path.parent) | read_data_files(document, path.parent)
    return read_question(name, document, files, KINDS)


def load_question(name: str, folders: Sequence[Path], exam: Document | None = None) -> Question:
    """With `exam`, the question also has that exam's macros."""
    path = find_file(name, folders, "question")
    return question_in(without_suffix(name), path, open_document(path), folders, exam)


def load_exam(path: Path, banks: Sequence[Path] = ()) -> Exam:
    def find(name: str) -> Question:
        # Windows's rules take both kinds of slash, so an exam is refused alike on every system.
        if (written := PureWindowsPath(name.strip())).anchor or ".." in written.parts:
            raise QuizgenError(
                f"\"{name}\" leads out of the exam's folder. Name the question's folder with --bank, and use its id."
            )
        return load_question(name, [path.parent, *banks], document)

    document = open_document(path)
    if not path.resolve().is_relative_to(SHIPPED):
        document = with_macros(document, path.parent, [path.parent, *banks])
    return read_exam(document, find)


def questions_in(folder: Path) -> Iterator[Question | QuizgenError]:
    """Yield each question below a folder, or the error that keeps its file from being read."""
    if not folder.is_dir():
        raise QuizgenError("there is no such folder.", Place(str(folder)))
    for path in files_in(folder):
        try:
            if is_question(document := open_document(path)):
                yield question_in(id_in(folder, path), path, document, [folder], None)
        except QuizgenError as error:
            yield error


def all_questions(banks: Sequence[Path] = ()) -> list[Question]:
    """Return the questions of these folders and of the shipped bank. The first to have an id keeps it."""
    found: dict[str, Question] = {}
    for question in (one for folder in (*banks, SHIPPED) for one in questions_in(folder)):
        if isinstance(question, QuizgenError):
            raise question
        found.setdefault(question.id, question)
    return sorted(found.values(), key=lambda question: question.id)


class Use(NamedTuple):
    """A question, and how the exam that names it asks it."""

    question: Question
    settings: Settings


def questions_named(names: Sequence[str], banks: Sequence[Path] = ()) -> Iterator[Use | QuizgenError]:
    """Yield the questions that ids, files, exams and folders stand for. No name stands for every bank."""
    for name in names or map(str, (*banks, SHIPPED)):
        try:
            yield from _named(name, banks)
        except QuizgenError as error:
            yield error


def _named(name: str, banks: Sequence[Path]) -> Iterator[Use | QuizgenError]:
    if folder := next((one / name for one in (Path(), *banks, SHIPPED) if (one / name).is_dir()), None):
        if not (paths := list(files_in(folder))):
            raise QuizgenError("there is no YAML file in this folder.", Place(name))
        for path in paths:
            shipped = path.is_relative_to(SHIPPED) and not Path(id_in(SHIPPED, path) + path.suffix).exists()
            yield from questions_named([id_in(SHIPPED, path) if shipped else str(path)], banks)
    elif is_question(open_document(path := find_file(name, [Path(), *banks], "question"))):
        yield Use(load_question(name, [Path(), *banks]), Settings())
    elif not is_course(open_document(path)):
        exam = load_exam(path, banks)
        yield from raw_latex_faults(exam.document)
        yield from (Use(one, Settings.in_exam(exam, item, one)) for item in exam.items for one in item.questions)
