"""The question files that the service offers. A request names one by its id, and never by a path."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import yaml

from quizgen.authoring.documents import MAX_FILE_BYTES, Document, read_document
from quizgen.authoring.exams import Exam, read_exam
from quizgen.authoring.macro_files import with_macros
from quizgen.authoring.questions import Question
from quizgen.banks import SHIPPED, files_in, id_in, is_question, load_question, open_document, without_suffix
from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.files import read_bytes
from quizgen.variants.context import Settings, kind_of
from quizgen.variants.generator import VariantGenerator


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    title: str
    kind: str
    """"question", "exam" or "poll"."""
    tags: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """The kinds of its parts."""
    words: str = ""
    """What a search looks through."""
    error: str = ""


_id_in = lru_cache(maxsize=4096)(id_in)


@lru_cache(maxsize=4096)
def _outline(name: str, path: Path, _changed: int) -> Listing:
    """Return an exam's or a poll's listing. Of a question, which is slow to load, it gives only the kind."""
    try:
        document = open_document(path)
    except QuizgenError as error:
        return Listing(name, name, "question", words=name.casefold(), error=str(error))
    if is_question(document):
        return Listing(name, name, "question")
    return Listing(name, str(document.data.get("title", name)), "poll" if ("poll",) in document.lines else "exam")


@lru_cache(maxsize=4096)
def _listing(name: str, folder: Path, path: Path, changed: int) -> Listing:
    if (outline := _outline(name, path, changed)).kind != "question" or outline.error:
        return outline
    try:
        question = load_question(name, [folder])
    except QuizgenError as error:
        return Listing(name, name, "question", words=name.casefold(), error=str(error))
    fields = question.fields
    kinds = tuple(dict.fromkeys(part.kind for part in fields.parts.values()))
    words = " ".join((name, fields.title, *fields.tags, fields.prompt, *(part.ask for part in fields.parts.values())))
    return Listing(name, question.title, "question", tuple(fields.tags), kinds, words.casefold())


class Bank:
    """Reads the files at each request, so that an edit shows on reload."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = tuple(folders)
        for folder in self.folders:
            if not folder.is_dir():
                raise QuizgenError("there is no such folder.", Place(str(folder)))

    def _files(self) -> Iterator[tuple[str, Path, Path]]:
        """Yield each id with its folder and file. The first folder to have an id keeps it."""
        seen = set()
        for folder in (*self.folders, SHIPPED):
            for path in files_in(folder):
                if (name := _id_in(folder, path)) not in seen and path.is_file():
                    seen.add(name)
                    yield name, folder, path

    def listings(self, kind: str) -> list[Listing]:
        """Return the instructor's own first."""
        files = ((name, folder, path, path.stat().st_mtime_ns) for name, folder, path in self._files())
        return [
            _listing(name, folder, path, changed)
            for name, folder, path, changed in files
            if _outline(name, path, changed).kind == kind
        ]

    def search(self, words: str = "", tag: str = "") -> list[Listing]:
        return [
            listing
            for listing in self.listings("question")
            if all(word in listing.words for word in words.casefold().split())
            and (not tag or tag.casefold() in map(str.casefold, listing.tags))
        ]

    def __contains__(self, name: str) -> bool:
        return any(known == name for known, _, _ in self._files())

    def path(self, name: str) -> Path:
        name, others = without_suffix(name), []
        for known, _, path in self._files():
            if known == name:
                return path
            others.append(known)
        raise QuizgenError(f'the bank has no "{name}".{suggestion(name, others)}')

    def text(self, name: str) -> str:
        return open_document(self.path(name)).text

    def lines(self, name: str) -> list[str]:
        """Return a file for showing, even if it cannot be loaded."""
        return read_bytes(self.path(name), MAX_FILE_BYTES).decode("utf-8-sig", "replace").splitlines()

    def question(self, name: str, exam: Document | None = None) -> Question:
        self.path(name)
        return load_question(name, self.folders, exam)

    def exam(self, text: str, file: str) -> Exam:
        document = with_macros(read_document(text, file), next(iter(self.folders), Path()), self.folders)
        return read_exam(document, lambda name: self.question(name, document))

    def poll_of(self, name: str) -> Exam:
        """Return a poll that asks one question, as a choice where it can be one."""
        question = self.question(name)
        has_choice = any(
            kind_of(part).can_be_choice or kind_of(part).has_options for part in question.fields.parts.values()
        )
        entry = {"use": name, "as": "choice"} if has_choice else name
        return self.exam(yaml.safe_dump({"title": question.title, "questions": [entry]}), name)

    def generator(self, name: str, seed: str, pins: Mapping[str, str], as_kind: str | None) -> VariantGenerator:
        """Return what `quizgen preview` draws from. Its first variant has the origin "0"."""
        return VariantGenerator(self.question(name), seed, settings=Settings(pins, as_kind, toxic="as_written"))
