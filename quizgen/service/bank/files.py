"""The question files that the service offers. A request names one by its id, and never by a path."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import yaml

from quizgen.authoring.documents import MAX_FILE_BYTES, Document, read_document
from quizgen.authoring.exams import Exam, read_exam
from quizgen.authoring.macro_files import with_macros
from quizgen.authoring.questions import Question
from quizgen.banks import SHIPPED, files_in, id_in, is_question, question_in, without_suffix
from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.files import read_bytes, read_text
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


def _open(folder: Path, path: Path) -> Document:
    """Messages name a file by its place in the bank, since the folder may be a scratch copy."""
    text = read_text(path, MAX_FILE_BYTES).replace("\r\n", "\n")
    return read_document(text, path.relative_to(folder).as_posix())


def _search_key(text: str) -> str:
    """Spell text so that case, accents, hyphens, plurals and British endings make no difference."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    words = re.sub(r"(?<=\w)[-'](?=\w)", "", letters)
    return re.sub(r"(?<=\w{3})s\b", "", re.sub(r"(?<=\w{3})is(?=ation|e|ing)", "iz", words.replace("our", "or")))


@lru_cache(maxsize=4096)
def _outline(name: str, folder: Path, path: Path, _changed: int) -> Listing:
    """Return an exam's or a poll's listing. Of a question, which is slow to load, it gives only the kind."""
    try:
        document = _open(folder, path)
    except QuizgenError as error:
        return Listing(name, name, "question", words=name.casefold(), error=str(error))
    if is_question(document):
        return Listing(name, name, "question")
    return Listing(name, str(document.data.get("title", name)), "poll" if ("poll",) in document.lines else "exam")


@lru_cache(maxsize=4096)
def _listing(name: str, folder: Path, path: Path, changed: int) -> Listing:
    if (outline := _outline(name, folder, path, changed)).kind != "question" or outline.error:
        return outline
    try:
        question = question_in(name, path, _open(folder, path), [folder], None)
    except QuizgenError as error:
        return Listing(name, name, "question", words=name.casefold(), error=str(error))
    fields = question.fields
    kinds = tuple(dict.fromkeys(part.kind for part in fields.parts.values()))
    words = " ".join((name, fields.title, *fields.tags, fields.prompt, *(part.ask for part in fields.parts.values())))
    return Listing(name, question.title, "question", tuple(fields.tags), kinds, _search_key(words))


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
                if (name := _id_in(folder, path)) not in seen and name != "course" and path.is_file():
                    seen.add(name)
                    yield name, folder, path

    def listings(self, kind: str) -> list[Listing]:
        """Return the instructor's own first."""
        files = ((name, folder, path, path.stat().st_mtime_ns) for name, folder, path in self._files())
        return [
            _listing(name, folder, path, changed)
            for name, folder, path, changed in files
            if _outline(name, folder, path, changed).kind == kind
        ]

    def search(self, words: str = "", tag: str = "") -> list[Listing]:
        return [
            listing
            for listing in self.listings("question")
            if all(word in listing.words for word in _search_key(words).split())
            and (not tag or tag.casefold() in map(str.casefold, listing.tags))
        ]

    def __contains__(self, name: str) -> bool:
        return any(known == name for known, _, _ in self._files())

    def locate(self, name: str) -> tuple[Path, Path]:
        """Return the folder that has this id, and the file."""
        name, others = without_suffix(name), []
        for known, folder, path in self._files():
            if known == name:
                return folder, path
            others.append(known)
        raise QuizgenError(f'the bank has no "{name}".{suggestion(name, others)}')

    def text(self, name: str) -> str:
        return _open(*self.locate(name)).text

    def lines(self, name: str) -> list[str]:
        """Return a file for showing, even if it cannot be loaded."""
        return read_bytes(self.locate(name)[1], MAX_FILE_BYTES).decode("utf-8-sig", "replace").splitlines()

    def question(self, name: str, exam: Document | None = None) -> Question:
        folder, path = self.locate(name)
        return question_in(without_suffix(name), path, _open(folder, path), self.folders, exam)

    def draft(self, name: str, text: str) -> Question | Exam:
        """Return what a text would be, if it were saved under this id in the first folder."""
        document, path = read_document(text, f"{name}.yaml"), self.folders[0] / f"{name}.yaml"
        if is_question(document):
            return question_in(name, path, document, self.folders, None)
        return self.exam(text, document.name)

    def exam(self, text: str, file: str, issued: Exam | None = None) -> Exam:
        """With `issued`, the questions and macros that it has stay as they are there."""
        if issued:
            edited = replace(read_document(text, file), preambles=issued.document.preambles)
            known = issued.questions
            return read_exam(edited, lambda name: known.get(without_suffix(name)) or self.question(name, edited))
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
