"""From packages of other tools' files to the files of a course folder, in memory, with a report of what changed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import PurePosixPath
from typing import NamedTuple

from quizgen.authoring.exams import MAX_QUESTIONS
from quizgen.authoring.images import IMAGE
from quizgen.errors import Place, QuizgenError
from quizgen.importers import parts
from quizgen.importers.formats import find_sources
from quizgen.importers.losses import note_losses
from quizgen.importers.model import Fields, Group, Item, NotTaken, Quiz, Yaml, filling
from quizgen.importers.packages import Package
from quizgen.importers.question_files import as_yaml, question_file
from quizgen.prose.markdown import as_text
from quizgen.prose.math import math_faults
from quizgen.prose.text import to_line
from quizgen.templating import render

MAX_ITEMS = 10_000
_BARE_TITLE = re.compile(r"(?i)(question|q|item|untitled)?\W*[0-9]*")


class ItemOutcome(NamedTuple):
    title: str
    place: Place
    file: str
    """Where the item went, or nothing if it was not taken."""
    notes: tuple[str, ...]
    """What to review in it, or else why it was not taken."""


@dataclass
class Imported:
    files: dict[str, bytes] = field(default_factory=dict)
    outcomes: list[ItemOutcome] = field(default_factory=list)
    """One for each item of the source."""
    other_texts: list[ItemOutcome] = field(default_factory=list)
    """Instructions and text between questions, where there is something to say about them."""
    left_out: list[str] = field(default_factory=list)
    points: tuple[str, str] | None = None
    """What the questions taken are worth, and what the source's are, if the source adds its points up."""

    @property
    def taken(self) -> list[ItemOutcome]:
        return [outcome for outcome in self.outcomes if outcome.file]

    @property
    def with_report(self) -> dict[str, bytes]:
        return {**self.files, "import-report.txt": self.report.encode()}

    @property
    def report(self) -> str:
        return render("import/report.txt", imported=self)


def import_packages(packages: Sequence[Package], folder: str = "questions", exam: str = "exam.yaml") -> Imported:
    """The questions go in `folder`, beside the file `exam`. With no question taken, the result has no files."""
    sources = [source for package in packages for source in find_sources(package)]
    if sum(source.item_count for source in sources) > MAX_ITEMS:
        raise QuizgenError(f"the files hold more than the limit of {MAX_ITEMS:,} items. Import fewer at a time.")
    quizzes = [quiz for source in sources for quiz in source.read()]
    if not quizzes:
        return Imported()
    writer = _Writer(folder, exam)
    for quiz in quizzes:
        for item in _items(quiz):
            writer.take(item)
    listed = [quiz for quiz in quizzes if not quiz.is_bank] or quizzes
    source = PurePosixPath(packages[0].names[0] if len(packages[0].names) == 1 else packages[0].prefix).stem
    writer.write_exam(listed, source if len(packages) == 1 else "")
    imported = writer.finished()
    imported.left_out = [text for quiz in quizzes for text in quiz.left_out]
    return imported


def _items(quiz: Quiz) -> Iterator[Item]:
    for entry in quiz.entries:
        yield from entry.items if isinstance(entry, Group) else [entry]


def _slug(title: str) -> str:
    words = re.findall(
        "[a-z0-9]+", unicodedata.normalize("NFKD", title.lower().replace("'", "")).encode("ascii", "ignore").decode()
    )
    return "-".join(words[:6])[:50].strip("-")


class _Writer:
    def __init__(self, folder: str, exam: str) -> None:
        self.folder, self.exam = folder, exam
        self.files: dict[str, bytes] = {}
        self.items: dict[int, Item] = {}
        self.ids: dict[int, str] = {}
        """The id of each question that was taken, by its item's identity."""
        self.uses: dict[str, int] = {}
        self.listed: set[str] = set()
        self.slots = 0

    def _unique(self, name: str) -> str:
        self.uses[name] = count = self.uses.get(name, 0) + 1
        return name if count == 1 else self._unique(f"{name}-{count}")

    def take(self, item: Item) -> None:
        if id(item) in self.items:
            return
        self.items[id(item)] = item
        if _BARE_TITLE.fullmatch(item.title) and item.prompt:
            words = re.sub("[\uf8f8\uf8fa][0-9]+\uf8f9", "…", to_line(item.prompt[:2000])).split()
            item.title = " ".join(words[:8]) + "…" * (len(words) > 8)
        if not item.refusal:
            note_losses(item)
        if item.refusal or item.is_passage:
            return
        with filling(item):
            if not item.prompt.strip() and not any(part.get("ask") for part in item.parts):
                if _BARE_TITLE.fullmatch(item.title):
                    raise NotTaken("it has no text")
                item.prompt = as_text(item.title)
                item.note("it had no text, so its title now asks the question")
            name = f"{self.folder}/{self._unique(_slug(item.title) or 'question')}"
            self.files[f"{name}.yaml"] = question_file(item, name).encode()
            self.files |= {f"{self.folder}/{file}": data for file, data in item.images.items()}
            self.ids[id(item)] = name

    def _passage(self, item: Item | None) -> str:
        """Return text for the exam file, which is no template and shows no images."""
        if item is None or item.is_repeated:
            return ""
        item.refusal = item.refusal or "".join(math_faults(item.prompt)[:1]).rstrip(".")
        if item.notes or item.images or item.refusal:
            self.items[id(item)] = item
        if item.images:
            item.note(
                f"an exam's instructions show no images. Move its image from {self.folder}/images into a question"
            )
            self.files |= {f"{self.folder}/{file}": data for file, data in item.images.items()}
        return "" if item.refusal else IMAGE.sub(r"**[image: \g<alt>]**", item.prompt)

    def _entries(self, entry: Item | Group) -> list[Yaml]:
        group = entry if isinstance(entry, Group) else Group("", [entry], 1)
        items = [item for item in group.items if id(item) in self.ids]
        pick = min(group.pick, len(items))
        if self.slots + pick + 1 > MAX_QUESTIONS:
            for item in items:
                item.note(f"{self.exam} does not list it, since an exam has at most {MAX_QUESTIONS} questions")
            return []
        self.slots += pick + (1 < pick < len(items))
        totals, names = [item.points for item in items], [self.ids[id(item)] for item in items]
        stated = Decimal(group.points) if re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", group.points) else None
        points = max(totals, default=Decimal(0)) if stated is None else stated
        differs = len(set(totals)) > 1 if stated is None else set(totals) != {points}
        scaled = parts.plain(points) * (differs and 0 not in totals)
        if 0 < pick < len(items):
            name = self._unique(_slug(group.title) or "group")
            return [{"id": name, "pick": str(pick), "points": scaled, "from": [*names]}]
        return [self._use(name, scaled * (stated is not None)) for name in names[:pick]]

    def _use(self, name: str, points: str) -> Yaml:
        # A bank's question can be in two quizzes.
        again = self._unique(f"{name}-again") if name in self.listed else ""
        self.listed.add(name)
        return {"use": name, "id": again, "points": points} if again or points else name

    def _sections(self, quiz: Quiz, is_alone: bool) -> list[Fields]:
        heading = "" if is_alone else self._passage(quiz.instructions)
        sections: list[tuple[list[str], list[Yaml]]] = [([heading], [])]
        for entry in quiz.entries:
            if isinstance(entry, Group):
                sections[-1][0].extend(self._passage(item) for item in entry.items if item.is_passage)
            if not isinstance(entry, Item) or not entry.is_passage:
                sections[-1][1].extend(self._entries(entry))
            elif text := self._passage(entry):
                sections += [([], [])] * bool(sections[-1][1])
                sections[-1][0].append(text)
        if len(sections) > 1 and not sections[-1][1]:
            for item in [one for one in _items(quiz) if one.is_passage][-1:]:
                item.note("no question follows this text, so it is now among the exam's instructions")
        return [
            {
                "title": quiz.title * (not is_alone and not index),
                "instructions": "\n\n".join(texts),
                "shuffle": "true" * quiz.shuffle,
                "questions": entries,
            }
            for index, (texts, entries) in enumerate(sections)
        ]

    def write_exam(self, quizzes: Sequence[Quiz], source: str) -> None:
        is_alone, first = len(quizzes) == 1, quizzes[0]
        sections = [section for quiz in quizzes for section in self._sections(quiz, is_alone)]
        # Text with no question after it still belongs to the exam.
        loose = [str(section["instructions"]) for section in sections if not section["questions"]]
        sections = [section for section in sections if section["questions"]]
        exam: Fields = {"title": first.title * is_alone or source or "Imported questions"}
        exam["instructions"] = "\n\n".join(
            filter(None, [self._passage(first.instructions if is_alone else None), *loose])
        )
        exam["minutes"] = first.minutes * is_alone
        if len(sections) == 1 and not sections[0]["title"] and not sections[0]["instructions"]:
            exam |= {"shuffle": sections[0]["shuffle"], "questions": sections[0]["questions"]}
        else:
            exam["sections"] = [*sections]
        if sections:
            self.files[self.exam] = as_yaml(exam, []).encode()

    def finished(self) -> Imported:
        imported = Imported(self.files if self.ids else {})
        for identity, item in self.items.items():
            file = "" if item.refusal else f"{self.ids[identity]}.yaml" if identity in self.ids else self.exam
            notes = [item.refusal] if item.refusal else item.notes
            outcome = ItemOutcome(item.title or "An item", item.place, file, tuple(notes))
            if item.is_counted:
                imported.outcomes.append(outcome)
            elif notes:
                imported.other_texts.append(outcome)
        questions = [item for item in self.items.values() if not item.is_passage]
        stated = [item.source_points for item in questions if item.source_points is not None]
        if questions and len(stated) == len(questions):
            taken = sum((item.points for item in questions if not item.refusal), Decimal(0))
            imported.points = parts.plain(taken), parts.plain(sum(stated, Decimal(0)))
        return imported
