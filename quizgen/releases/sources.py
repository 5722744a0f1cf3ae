"""The instructor's files in a release: freezing them, reading them back, and finding what has changed since."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from quizgen.authoring.documents import Document, read_document
from quizgen.authoring.exams import Exam, read_exam
from quizgen.authoring.macro_files import preambles_among
from quizgen.authoring.questions import Question, read_question
from quizgen.banks import SHIPPED, find_file, id_in, load_exam, without_suffix
from quizgen.errors import QuizgenError
from quizgen.kinds import KINDS
from quizgen.releases.model import Release, Sources


def _from(folder: Path, path: Path) -> str:
    return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()


def freeze(exam: Exam, path: Path, banks: Sequence[Path], folder: Path) -> Sources:
    """Return the exam's files as text. Paths are kept relative, so that a course folder can move whole."""
    shipped = path.resolve().is_relative_to(SHIPPED)
    questions = dict(sorted(exam.questions.items()))
    # The exam's own files are kept under the empty name.
    files = {name: {**question.images, **question.document.preambles} for name, question in questions.items()}
    files[""] = dict(exam.document.preambles)
    return Sources(
        id_in(SHIPPED, path.resolve()) if shipped else _from(folder, path),
        exam.document.text,
        {name: question.document.text for name, question in questions.items()},
        {f"{name}/{file}": data for name, own in files.items() for file, data in own.items()},
        tuple(_from(folder, bank) for bank in banks),
    )


def refrozen(sources: Sources, exam: Exam) -> Sources:
    """Return the sources with the text of these files, found where they were."""
    fresh = freeze(exam, Path(), (), Path())
    return replace(sources, exam_text=fresh.exam_text, questions=fresh.questions, images=fresh.images)


def frozen_exam(release: Release) -> Exam:
    sources = release.sources

    def read(name: str, text: str, label: str) -> tuple[Document, dict[str, str]]:
        files = {
            file.removeprefix(f"{name}/"): data for file, data in sources.images.items() if file.startswith(f"{name}/")
        }
        document = replace(read_document(text, f"{label}.yaml (as released)"), preambles=preambles_among(files))
        return document, {file: data for file, data in files.items() if file not in document.preambles}

    def find(name: str) -> Question:
        name = without_suffix(name)
        return read_question(name, *read(name, sources.questions[name], name), KINDS)

    return read_exam(read("", sources.exam_text, release.name)[0], find)


def current_exam(release: Release, folder: Path, exam: Path | None = None, banks: Sequence[Path] = ()) -> Exam:
    """Read the files that a release was built from, as they are now."""
    recorded = [folder.resolve() / bank for bank in release.sources.banks]
    folders = [*banks, *(Path(os.path.relpath(bank)) for bank in recorded if bank.is_dir())]
    if exam is None:
        path = Path(os.path.relpath(folder.resolve() / release.sources.exam))
        try:
            exam = path if path.is_file() else find_file(release.sources.exam, [], "exam")
        except QuizgenError:
            raise QuizgenError(f'the exam file is no longer at "{path}". Name it with --exam.') from None
    return load_exam(exam, folders)


def changed_files(release: Release, exam: Exam) -> list[str]:
    """Name the instructor's files that differ from the frozen ones. An upgrade of the shipped bank is no change."""
    before, frozen = frozen_exam(release), release.sources

    def own(name: str) -> bool:
        return not (SHIPPED / name).is_file() or Path(name).is_file()

    changed = [exam.document.name] * (own(exam.document.name) and before.document.data != exam.document.data)
    for name, question in exam.questions.items():
        if name in frozen.questions and own(question.document.name):
            old = before.questions[name]
            if old.document.data != question.document.data or any(
                old.images.get(file) != data for file, data in question.images.items()
            ):
                changed.append(question.document.name)
    return changed
