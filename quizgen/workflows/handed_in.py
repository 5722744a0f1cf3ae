"""Reading a folder or a zip of students' files: as an instructor collects them, or from Canvas or Gradescope."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

import yaml

from quizgen.errors import Place, QuizgenError
from quizgen.grading.handed_in import ANSWERS_SUFFIX, FILES
from quizgen.grading.names import ReleaseNames
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.marking.answers_file import has_labels, named_paper
from quizgen.marking.widgets import Editor, Upload
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.releases.rosters import StudentIndex
from quizgen.sandbox import program_files
from quizgen.scanning import uploads

_GRADESCOPE_LIST = "submission_metadata.yml"
_MAX_ANSWERS_FILE = 200_000
# name_LATE_user_attachment_file for an assignment, and nameuser_question_item_attachment_file for a quiz.
_CANVAS_NAME = re.compile(
    r"(?P<name>[^_]*?)(?:(?P<late>_(?i:late))?_(?P<user>[0-9]+)|(?P<taker>[0-9]+)_question_[0-9]+)_[0-9]+_(?P<file>.+)"
)
Files = Mapping[str, Callable[[], bytes]]
"""What reads each file, by its path with forward slashes."""
Keep = Callable[[str, bytes], None]


class _Owner(NamedTuple):
    ids: tuple[tuple[str, str], ...]
    name: str = ""
    submitted: str = ""
    is_late: bool = False
    """Canvas says only this of the time."""


def _gradescope_owners(listing: bytes, place: Place) -> dict[str, list[_Owner]]:
    """Return the submitters of each folder or file. A group's submission counts for each of its members."""
    try:
        entries = yaml.load(listing, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            str(entry): [
                _Owner(
                    tuple(
                        (kind, str(person[key]))
                        for kind, key in (("sis", ":sid"), ("email", ":email"))
                        if person.get(key)
                    ),
                    str(person.get(":name", "")),
                    re.sub(r" (?=Z$|[-+][0-9:]+$)", "", str(facts.get(":created_at", ""))),
                )
                for person in facts[":submitters"]
            ]
            for entry, facts in entries.items()
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise QuizgenError(f"its {_GRADESCOPE_LIST} is not as Gradescope writes it. Export it again.", place) from None


def _by_owner(index: StudentIndex, files: Files, place: Place) -> dict[_Owner, dict[str, str]]:
    """Return each student's files: the path of each, by its name within the submission."""
    paths = {path: PurePosixPath(path).parts for path in files}
    # A download may wrap everything in one folder.
    while len(tops := {steps[0] for steps in paths.values()}) == 1 and min(map(len, paths.values())) > 1:
        if index.find(*tops):
            break
        paths = {path: steps[1:] for path, steps in paths.items()}
    listing = next((path for path, steps in paths.items() if steps == (_GRADESCOPE_LIST,)), None)
    submitters = _gradescope_owners(files[listing](), place) if listing else {}
    owned: dict[_Owner, dict[str, str]] = defaultdict(dict)
    for path, (top, *inside) in paths.items():
        stem, name = top if inside else PurePosixPath(top).stem, "/".join(inside) or top
        if listing:
            owners = submitters.get(top) or submitters.get(stem, [])
        elif not index.find(stem) and not inside and (canvas := _CANVAS_NAME.fullmatch(top)):
            # Canvas numbers a file whose name the student has used before.
            name = re.sub(r"-[0-9]+(?=\.py$)", "", canvas["file"])
            owners = [
                _Owner((("canvas", canvas["user"] or canvas["taker"]),), canvas["name"], is_late=bool(canvas["late"]))
            ]
        else:
            owners = [_Owner((("id", stem),))]
        for owner in owners:
            owned[owner][path if name in owned[owner] else name] = path
    return owned


class _FileReader:
    def __init__(self, release: Release, files: Files, keep: Keep) -> None:
        widgets = {type(part.widget) for variant in release.variants.values() for part in variant.parts}
        self._takes_programs, self._takes_pictures = Editor in widgets, Upload in widgets
        self._files, self._keep = files, keep
        self.refusals: list[str] = []
        self.unused: list[str] = []

    def read(self, number: str, path: str) -> Iterator[Answer]:
        suffix = PurePosixPath(path).suffix.lower()
        try:
            if self._takes_programs and suffix in program_files.SUFFIXES:
                yield Answer(number=number, text=program_files.program_text(path, self._files[path]()))
            elif self._takes_pictures and suffix in uploads.SUFFIXES:
                pages = uploads.upload_pages(path, self._files[path]())
                for picture, content in pages:
                    self._keep(picture.page, content)
                yield Answer(number=number, pictures=tuple(picture for picture, _ in pages))
            elif suffix == ANSWERS_SUFFIX and (text := self._answers_text(number, path)):
                yield Answer(number=number, text=text)
            else:
                self.unused.append(path)
        except QuizgenError as error:
            self.refusals.append(str(error))
            if suffix != ANSWERS_SUFFIX:
                yield Answer(number=number, doubt=str(error))

    def _answers_text(self, number: str, path: str) -> str:
        """Other text files, such as a program's log, may have lines that look like answers."""
        if len(data := self._files[path]()) > _MAX_ANSWERS_FILE:
            return ""
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise QuizgenError(f"{path} is not plain text in UTF-8.") from None
        return text if has_labels(text) and ("answers" in number.lower() or named_paper(text)) else ""


def read_handed_in(release: Release, files: Files, name: str, keep: Keep, paper: str = "") -> Responses:
    """`keep` stores a page of an upload. `paper` is the version that these students took, if there is no roster."""
    reader, paper = _FileReader(release, files, keep), paper and ReleaseNames(release).papers.find(paper)
    index, submissions = StudentIndex(release.takers), []
    owned = _by_owner(index, files, Place(name)) if files else {}
    for owner, own in sorted(owned.items()):
        folder = "".join(value for _, value in owner.ids[:1]).replace("/", " ")
        answers = [answer for inner, path in sorted(own.items()) for answer in reader.read(f"{folder}/{inner}", path)]
        # Someone who handed in only what cannot be used is present, and their parts wait.
        if answers or index.matches(dict(owner.ids)):
            submissions.append(
                Submission(dict(owner.ids), tuple(answers), owner.name, paper, submitted=owner.submitted)
            )
    if not any(submission.answers for submission in submissions):
        expected = "STUDENT.py, STUDENT.ipynb, a folder for each student, or Canvas's or Gradescope's download"
        raise QuizgenError(f"nothing here answers a part of this release. Give {expected}.", Place(name))
    notes = [f"{name}: {refusal}" for refusal in reader.refusals]
    if release.due and (late := [owner.name for owner in owned if owner.is_late]):
        notes.append(
            f"{name}: Canvas calls these late, but its download holds no times, so they count as on time: "
            f'{", ".join(late)}. Take points off with "quizgen override --adjust".'
        )
    if reader.unused:
        notes.append(f"{name}: no part takes files of these types, so they were left out: {listed(reader.unused)}.")
    return Responses(name, FILES.source, tuple(submissions), tuple(notes))
